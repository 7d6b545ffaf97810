import type { ReactNode } from "react";
import { formatBytes, formatCount } from "../../live/format";
import type { Figures } from "../../live/store";
import classes from "./figures.module.css";

export function Figure({ name, value, detail }: { name: string; value: string; detail: string }) {
  return (
    <div className={classes.figure} data-figure={name} data-zero={/^0( B)?$/.test(value)}>
      <small>{name}</small>
      <b>{value}</b>
      <small>{detail}</small>
    </div>
  );
}

/** What went through a processor or a group in the last five minutes, and one further figure. */
export function Traffic({ figures, children }: { figures: Figures; children: ReactNode }) {
  return (
    <div className={classes.figures} title="In the last five minutes">
      <Figure name="In" value={formatCount(figures.flowFilesIn)} detail={formatBytes(figures.bytesIn)} />
      <Figure
        name="Read"
        value={formatBytes(figures.bytesRead)}
        detail={`${formatBytes(figures.bytesWritten)} written`}
      />
      <Figure name="Out" value={formatCount(figures.flowFilesOut)} detail={formatBytes(figures.bytesOut)} />
      {children}
    </div>
  );
}
