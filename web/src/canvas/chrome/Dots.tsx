import { useViewportStore } from "@xyflow/react";
import { GRID } from "../model/kinds";
import { useDetail } from "../state/view";
import classes from "./chrome.module.css";

/** The backdrop. React Flow's is painted again for each frame of a pan, whereas this one is only shifted. */
export function Dots() {
  const [x, y, zoom] = useViewportStore(({ transform }) => transform);
  const gap = 3 * GRID * zoom;
  const style = { inset: -2 * gap, backgroundSize: `${gap}px ${gap}px`, translate: `${x % gap}px ${y % gap}px` };
  return useDetail() === "full" && <div className={classes.dots} style={style} />;
}
