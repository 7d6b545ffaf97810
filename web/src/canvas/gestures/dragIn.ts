import type { PointerEvent } from "react";
import { type AddableKind, add, addOnWire } from "../edits/add";
import { positionAround } from "../model/geometry";
import { KINDS } from "../model/kinds";
import type { Point } from "../model/types";
import { useCanvas } from "../state/store";
import { isInView, toScreen } from "../state/view";
import { wireAt } from "./hitTest";
import { trackDrag } from "./trackDrag";

/** Drags a new component from the toolbar onto the canvas, or onto a wire. */
export function dragIn(press: PointerEvent, kind: AddableKind): void {
  const tool = press.currentTarget;
  const { width, height } = KINDS[kind];
  const canSplice = kind === "PROCESSOR" || kind === "FUNNEL";
  const isBackOnTool = ({ x, y }: Point) => tool.contains(document.elementFromPoint(x, y));
  trackDrag(press, {
    move(point) {
      const ghost = { ...positionAround(kind, point), width, height };
      useCanvas.setState({ ghost, dropTarget: canSplice ? wireAt(point)?.id : undefined });
    },
    drop(point) {
      // A release on the tool is a click, which adds the component by itself.
      if (!isInView(point) || isBackOnTool(toScreen(point))) return;
      const wire = wireAt(point);
      return canSplice && wire ? addOnWire(kind, wire, point) : add(kind, point);
    },
  });
}
