import type { Heat } from "../../bottlenecks/store";
import classes from "./boxes.module.css";

/** Stands on a box in the bottleneck view. */
export function HeatTag({ heat, isLimit }: { heat: Heat | undefined; isLimit: boolean }) {
  return (
    <span className={classes.heatTags}>
      {isLimit && <strong>Limits the flow</strong>}
      {heat && <span>{heat.text}</span>}
    </span>
  );
}
