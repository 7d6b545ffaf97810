import { IconDots, IconFile } from "@tabler/icons-react";
import { Handle, Position } from "@xyflow/react";
import { plural } from "../../widgets/words";
import { EventBadge } from "../EventBadge";
import { linkToEvents, showEvent } from "../links";
import { formatMoment } from "../times";
import { FoldBar } from "./FoldBar";
import type { Card } from "./layout";
import classes from "./lineage.module.css";

const ENDS = (
  <>
    <Handle type="target" position={Position.Top} isConnectable={false} className={classes.end} />
    <Handle type="source" position={Position.Bottom} isConnectable={false} className={classes.end} />
  </>
);

function EventCard({ data: { node, folds } }: Pick<Card, "data">) {
  const { id, eventType, componentName, relationship, millis } = node;
  const bars = (side: string) =>
    folds.filter(({ direction }) => direction === side).map((fold) => <FoldBar key={fold.key} fold={fold} />);
  return (
    <div className={classes.event}>
      {bars("parents")}
      <button
        type="button"
        className={classes.face}
        aria-label={`${eventType} at ${componentName}`}
        title={`${componentName}\n${formatMoment(millis)}`}
        onClick={() => showEvent(id)}
      >
        <span>
          <EventBadge type={eventType ?? ""} />
          <small>{relationship}</small>
        </span>
        <b>{componentName}</b>
      </button>
      {bars("children")}
      {ENDS}
    </div>
  );
}

function FlowFileCard({ data: { node } }: Pick<Card, "data">) {
  const { flowFileUuid: uuid, filename, hidden } = node;
  return (
    <>
      <a className={classes.flowFile} href={linkToEvents({ uuid })} title={`The events of ${uuid}`}>
        {hidden ? <IconDots size={14} /> : <IconFile size={14} />}
        <span>{hidden ? plural(hidden, "more event") : filename}</span>
        {!hidden && <small>{uuid.slice(0, 4)}</small>}
      </a>
      {ENDS}
    </>
  );
}

export const CARDS = { EVENT: EventCard, FLOWFILE: FlowFileCard };
