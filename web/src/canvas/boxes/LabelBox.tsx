import type { CSSProperties, PointerEvent } from "react";
import { edit } from "../edits/batch";
import { trackDrag } from "../gestures/trackDrag";
import { minus, snap } from "../model/geometry";
import { colourOf } from "../model/looks";
import type { Point } from "../model/types";
import { useCanvas } from "../state/store";
import classes from "./boxes.module.css";
import type { BoxProps } from "./Frame";

const SMALLEST = 24;

function resize(press: PointerEvent, id: string, position: Point): void {
  const sizeAt = (corner: Point) => {
    const { x, y } = snap(minus(corner, position));
    return { width: Math.max(SMALLEST, x), height: Math.max(SMALLEST, y) };
  };
  trackDrag(press, {
    move(corner) {
      const size = sizeAt(corner);
      useCanvas.setState(({ boxes }) => ({
        boxes: boxes.map((box) => (box.id === id ? { ...box, ...size, measured: size } : box)),
      }));
    },
    drop: (corner) => edit({ label: "Resize a label", update: { labels: [{ id, ...sizeAt(corner) }] } }),
  });
}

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
          onPointerDown={(press) => resize(press, id, { x, y })}
        />
      )}
    </>
  );
}
