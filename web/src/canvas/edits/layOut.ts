import { boundsOf, cornersOf, minus, plus, positionAround, snap } from "../model/geometry";
import type { Box, Wire } from "../model/types";
import { selectedBoxes } from "../state/selection";
import { canvas, wiresAmong } from "../state/store";
import { zoomToFit } from "../state/view";
import { edit } from "./batch";
import { showShapes } from "./bends";
import { placement, showMoved } from "./move";

/** Arranges the selection, or else the whole group, from top to bottom. Labels stay where they are. */
export async function layOut(): Promise<void> {
  const boxes = (selectedBoxes().length > 1 ? selectedBoxes() : canvas().boxes).filter(({ type }) => type !== "LABEL");
  const wires = wiresAmong(boxes);
  const { centreOf, shapeOf } = (await import("../model/layout")).arrange(boxes, wires);
  const cornerOf = (box: Box) => positionAround(box.type, centreOf(box));
  const shift = snap(minus(boundsOf(boxes.flatMap(cornersOf)), boundsOf(boxes.map(cornerOf))));
  const shaped = (wire: Wire) => {
    const { bends, labelIndex } = shapeOf(wire);
    return { bends: bends.map((bend) => snap(plus(bend, shift))), labelIndex };
  };
  showMoved(new Map(boxes.map((box) => [box.id, plus(cornerOf(box), shift)])));
  showShapes(new Map(wires.map((wire) => [wire.id, shaped(wire)])));
  zoomToFit();
  await edit(placement("Lay out", boxes));
}
