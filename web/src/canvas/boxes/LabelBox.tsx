import type { CSSProperties } from "react";
import { resizeLabel } from "../gestures/resizeLabel";
import { colourOf } from "../model/looks";
import type { BoxProps } from "./Frame";
import classes from "./label.module.css";

export function LabelBox({ id, data, selected, positionAbsoluteX: x, positionAbsoluteY: y }: BoxProps) {
  const style = {
    "--colour": colourOf(data.style) ?? "#fff7d7",
    fontSize: Number.parseFloat(data.style?.["font-size"] ?? "") || 12,
  };
  return (
    <>
      <div className={classes.label} style={style as CSSProperties}>
        {data.name}
      </div>
      {selected && (
        <span
          title="Drag to resize"
          className={`${classes.resizer} nodrag nopan`}
          onPointerDown={(press) => resizeLabel(press, id, { x, y })}
        />
      )}
    </>
  );
}
