import { boundsOf, centreOf, cornersOf, middleOf, snap } from "../model/geometry";
import type { Box, Point } from "../model/types";
import { selectedBoxes } from "../state/selection";
import { edit } from "./batch";
import { placement, showMoved } from "./move";

function moveSelected(verb: string, positionOf: (box: Box) => Point): Promise<unknown> {
  const boxes = selectedBoxes();
  showMoved(new Map(boxes.map((box) => [box.id, positionOf(box)])));
  return edit(placement(verb, boxes));
}

/** Puts the selected boxes' centres on one line: `x` makes a column, and `y` a row. */
export function align(axis: "x" | "y"): Promise<unknown> {
  const line = snap(middleOf(boundsOf(selectedBoxes().flatMap(cornersOf))))[axis];
  return moveSelected("Align", (box) => ({ ...box.position, [axis]: box.position[axis] + line - centreOf(box)[axis] }));
}

export function distribute(axis: "x" | "y"): Promise<unknown> {
  const boxes = selectedBoxes().sort((a, b) => centreOf(a)[axis] - centreOf(b)[axis]);
  const bounds = boundsOf(boxes.map(centreOf));
  const step = (axis === "x" ? bounds.width : bounds.height) / (boxes.length - 1);
  return moveSelected("Space out", (box) => ({
    ...box.position,
    [axis]: box.position[axis] + bounds[axis] + boxes.indexOf(box) * step - centreOf(box)[axis],
  }));
}
