import { Badge } from "@mantine/core";
import {
  IconAsterisk,
  IconBroadcast,
  IconBroadcastOff,
  IconCheck,
  IconCircleArrowUp,
  IconExclamationCircle,
  IconInbox,
  IconList,
  IconQuestionMark,
  IconSubtask,
} from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { formatBytes, formatCount } from "../../live/format";
import { STATUSES } from "../../live/statuses";
import { useLive } from "../../live/store";
import { linkToPage, openDialog } from "../../shell/navigation";
import { Count } from "../boxes/Count";
import classes from "./StatusBar.module.css";

const TRANSMISSION = [
  ["activeRemotePortCount", "remote ports transmitting", IconBroadcast, "var(--good)"],
  ["inactiveRemotePortCount", "remote ports not transmitting", IconBroadcastOff, "var(--ink-soft)"],
] as const;

const VERSIONS = [
  ["upToDateCount", "versioned groups up to date", IconCheck, "var(--good)"],
  ["locallyModifiedCount", "versioned groups changed here", IconAsterisk, "var(--ink-soft)"],
  ["staleCount", "versioned groups with a newer version", IconCircleArrowUp, "var(--bad)"],
  [
    "locallyModifiedAndStaleCount",
    "versioned groups changed here and with a newer version",
    IconExclamationCircle,
    "var(--bad)",
  ],
  ["syncFailureCount", "versioned groups that cannot be compared", IconQuestionMark, "var(--ink-soft)"],
] as const;

/** Those that the live events leave out. They are fetched again after each change of the flow. */
function FetchedCounts({ counts }: { counts: typeof TRANSMISSION | typeof VERSIONS }) {
  const { data } = useQuery({
    queryKey: ["controller-status"],
    queryFn: async () => (await body(api.GET("/flow/status"))).controllerStatus,
  });
  return (
    <div className={classes.cluster}>
      {counts.map(([key, noun, icon, color]) => (
        <Count key={key} icon={icon} color={color} count={data?.[key]} noun={noun} />
      ))}
    </div>
  );
}

/** The figures of the whole flow. Most lead to the rows of the summary that they count. */
export function Totals() {
  const instance = useLive((live) => live.instance);
  const isOffline = useLive((live) => live.isOffline);
  if (isOffline) {
    return (
      <Badge role="alert" color="red" tt="none">
        No connection to the server. Trying again…
      </Badge>
    );
  }
  return (
    <section aria-label="The whole flow" className={classes.totals}>
      <div className={classes.cluster}>
        {!!instance.flowFilesHeld && (
          <button
            type="button"
            title="Open the holding queue"
            onClick={() => openDialog({ kind: "queue", id: "holding" })}
          >
            <IconInbox size={15} /> {formatCount(instance.flowFilesHeld)} held
          </button>
        )}
        <a title="Tasks at work now" href={linkToPage("/summary", { sort: "Time", order: "descending" })}>
          <IconSubtask size={15} /> {formatCount(instance.activeThreadCount)} active
        </a>
        <a
          title="In all queues"
          href={linkToPage("/summary", { show: "connections", sort: "Queued", order: "descending" })}
        >
          <IconList size={15} /> {formatCount(instance.flowFilesQueued)} queued ({formatBytes(instance.bytesQueued)})
        </a>
      </div>
      <div className={classes.cluster}>
        {Object.entries(STATUSES).map(([state, { icon, color, count }]) => (
          <a key={state} href={linkToPage("/summary", { state })}>
            <Count icon={icon} color={color} count={instance[count]} noun={state.toLowerCase()} />
          </a>
        ))}
      </div>
      <FetchedCounts counts={TRANSMISSION} />
      <FetchedCounts counts={VERSIONS} />
    </section>
  );
}
