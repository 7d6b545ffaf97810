import type { CSSProperties, PointerEvent } from "react";
import { formatBytes, formatCount } from "../../live/format";
import { type Figures, useFigures } from "../../live/store";
import { StatusMark } from "../boxes/marks";
import type { Wire } from "../model/types";
import classes from "./wires.module.css";

/** How near a queue is to back pressure, in percent. */
export function fullnessOf(figures: Figures | undefined): number {
  return Math.max(figures?.percentUseCount ?? 0, figures?.percentUseBytes ?? 0);
}

interface WireLabelProps {
  wire: Wire;
  title: string;
  style: CSSProperties;
  onPointerDown: (press: PointerEvent) => void;
}

export function WireLabel({ wire, title, ...props }: WireLabelProps) {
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
          style={{ "--fullness": `${fullness}%` } as CSSProperties}
          data-level={queued === 0 ? "empty" : fullness >= 100 ? "full" : fullness > 60 ? "high" : "low"}
          title={`${formatCount(queued)} queued, ${fullness}% of the limit. Double-click to list them.`}
        >
          {formatCount(queued)}
          {queued > 0 && <small>{formatBytes(figures.bytesQueued)}</small>}
        </span>
      </span>
    </button>
  );
}
