import { IconAlertSquareRoundedFilled, IconMessage } from "@tabler/icons-react";
import { useShallow } from "zustand/react/shallow";
import { gravestColor } from "../../bulletins/levels";
import { bulletinsOf } from "../../bulletins/shown";
import { when } from "../../bulletins/when";
import { formatCount } from "../../live/format";
import { STATUSES } from "../../live/statuses";
import { type Figures, type RunStatus, useLive } from "../../live/store";
import { plural } from "../../widgets/words";
import { hint } from "../chrome/Hint";
import type { BoxFacts } from "../model/types";
import classes from "./boxes.module.css";
import { Count } from "./Count";

const BULLETINS_IN_HINT = 4;

export function useRunStatus(id: string, data: BoxFacts): RunStatus | undefined {
  return useLive(({ components }) => components[id]?.runStatus) ?? data.runStatus;
}

export function StatusMark({ status, problems }: { status: RunStatus; problems?: string[] | null }) {
  const { icon: Icon, color } = STATUSES[status];
  return (
    <span role="img" aria-label={status} className={classes.mark} {...hint(() => problems?.join("\n\n") || status)}>
      <Icon color={color} />
    </span>
  );
}

export function CommentMark({ comments }: Pick<BoxFacts, "comments">) {
  return (
    comments && (
      <span role="img" aria-label="Comments" className={classes.mark} {...hint(() => comments)}>
        <IconMessage color="var(--ink-soft)" stroke={1.6} />
      </span>
    )
  );
}

/** Shows while a component, or anything inside a group, has open bulletins. */
export function BulletinMark({ id }: { id: string }) {
  const bulletins = useLive(useShallow((live) => bulletinsOf(live.bulletins, id)));
  const latest = () =>
    bulletins
      .slice(-BULLETINS_IN_HINT)
      .reverse()
      .map(({ time, level, sourceName, message, count }) => {
        const repeats = count > 1 ? ` · ${formatCount(count)} times` : "";
        return `${when(time)} · ${level} · ${sourceName}${repeats}\n${message.slice(0, 400)}`;
      })
      .join("\n\n");
  return (
    bulletins.length > 0 && (
      <span role="img" aria-label="Bulletins" className={classes.mark} {...hint(latest)}>
        <IconAlertSquareRoundedFilled color={`var(--mantine-color-${gravestColor(bulletins)}-6)`} />
      </span>
    )
  );
}

export function ThreadMark({ count }: { count?: number }) {
  return count ? (
    <span
      role="img"
      aria-label={`${plural(count, "task")} at work`}
      className={classes.threads}
      {...hint(() => "Tasks at work now")}
    >
      {count}
    </span>
  ) : null;
}

/** How many components are in each state. */
export function StateCounts({ figures }: { figures: Figures }) {
  return Object.entries(STATUSES).map(([status, { icon, color, count }]) => (
    <Count key={status} icon={icon} color={color} count={figures[count]} noun={status.toLowerCase()} />
  ));
}
