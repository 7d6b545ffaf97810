import { Badge } from "@mantine/core";
import { IconChevronRight, IconInbox, IconList, IconSubtask } from "@tabler/icons-react";
import { Link } from "@tanstack/react-router";
import { Fragment } from "react";
import { formatBytes, formatCount } from "../../live/format";
import { useLive } from "../../live/store";
import { openDialog } from "../../shell/navigation";
import { StateCounts } from "../boxes/marks";
import { useCanvas } from "../state/store";
import classes from "./StatusBar.module.css";

function Breadcrumbs() {
  const group = useCanvas((canvas) => canvas.group);
  const ancestors = useCanvas((canvas) => canvas.ancestors);
  return (
    <nav aria-label="Breadcrumbs" className={classes.breadcrumbs}>
      {ancestors.map(({ id, name }) => (
        <Fragment key={id}>
          <Link to="/groups/$groupId" params={{ groupId: id }} title={name}>
            {name}
          </Link>
          <IconChevronRight size={14} />
        </Fragment>
      ))}
      <b aria-current="page">{group.name}</b>
    </nav>
  );
}

function Totals() {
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
      {!!instance.flowFilesHeld && (
        <button
          type="button"
          title="Open the holding queue"
          onClick={() => openDialog({ kind: "queue", id: "holding" })}
        >
          <IconInbox size={15} /> {formatCount(instance.flowFilesHeld)} held
        </button>
      )}
      <span title="Tasks at work now">
        <IconSubtask size={15} /> {formatCount(instance.activeThreadCount)} active
      </span>
      <span title="In all queues">
        <IconList size={15} /> {formatCount(instance.flowFilesQueued)} queued ({formatBytes(instance.bytesQueued)})
      </span>
      <StateCounts figures={instance} />
    </section>
  );
}

export function StatusBar() {
  return (
    <footer className={classes.statusBar}>
      <Breadcrumbs />
      <Totals />
    </footer>
  );
}
