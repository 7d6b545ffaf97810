import type { CSSProperties, PointerEvent } from "react";
import { formatBytes, formatCount } from "../../live/format";
import { fullnessOf, levelOf } from "../../live/fullness";
import { useFigures } from "../../live/store";
import { StatusMark } from "../boxes/marks";
import type { Wire } from "../model/types";
import { FullSoon, QueueBars, queueHint } from "./QueueBars";
import classes from "./wires.module.css";

interface WireLabelProps {
  wire: Wire;
  title: string;
  /** In full detail, even an empty queue has its bars. */
  isFull: boolean;
  /** A further line, in the bottleneck view. */
  note?: string;
  style: CSSProperties;
  onPointerDown: (press: PointerEvent) => void;
}

export function WireLabel({ wire, title, isFull, note, ...props }: WireLabelProps) {
  const figures = useFigures(wire.id);
  const queued = figures.flowFilesQueued ?? 0;
  const fullness = fullnessOf(figures);
  const lines = [wire.fromPort && `from ${wire.fromPort}`, wire.toPort && `to ${wire.toPort}`].filter(Boolean);
  const caption = wire.caption || lines.pop();
  return (
    <button type="button" aria-label={title} className={classes.label} data-enter-acts {...props}>
      {lines.map((line) => (
        <small key={line}>{line}</small>
      ))}
      <span className={classes.row}>
        {!!wire.problems?.length && <StatusMark status="Invalid" problems={wire.problems} />}
        {caption && (
          <span className={classes.caption} title={caption}>
            {caption}
          </span>
        )}
        <span
          data-queue
          className={classes.queue}
          data-level={queued === 0 ? "empty" : fullness >= 100 ? "full" : levelOf(fullness)}
          {...queueHint(wire)}
        >
          {formatCount(queued)}
          {queued > 0 && <small>{formatBytes(figures.bytesQueued)}</small>}
        </span>
      </span>
      {(isFull || queued > 0) && <QueueBars wire={wire} figures={figures} />}
      <FullSoon wire={wire} figures={figures} />
      {note && <small>{note}</small>}
    </button>
  );
}
