import type { PointerEvent } from "react";
import { edit } from "../edits/batch";
import { minus, snap } from "../model/geometry";
import type { Point } from "../model/types";
import { useCanvas } from "../state/store";
import { trackDrag } from "./trackDrag";

const SMALLEST = 24;

export function resizeLabel(press: PointerEvent, id: string, position: Point): void {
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
