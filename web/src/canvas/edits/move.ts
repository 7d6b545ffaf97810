import { minus, plus } from "../model/geometry";
import type { Box, Point, Wire } from "../model/types";
import { boxById, useCanvas, wiresAmong } from "../state/store";
import { type Batch, byKind, named } from "./batch";

/** Shows boxes in new places, without saving. A wire's bends go along if both of its ends move. */
export function showMoved(positions: Map<string, Point>): void {
  const shiftOf = (id: string) => {
    const [box, position] = [boxById(id), positions.get(id)];
    return box && position && minus(position, box.position);
  };
  const carried = (wire: Wire) => {
    const shift = wire.bends.length > 0 && positions.has(wire.to) && shiftOf(wire.from);
    return shift ? { ...wire, bends: wire.bends.map((bend) => plus(bend, shift)) } : wire;
  };
  useCanvas.setState(({ boxes, wires }) => ({
    boxes: boxes.map((box) => (positions.has(box.id) ? { ...box, position: positions.get(box.id) as Point } : box)),
    wires: wires.map(carried),
  }));
}

/** The edit that saves where the boxes are shown. */
export function placement(verb: string, moved: Box[]): Batch {
  const boxes = moved.flatMap(({ id }) => boxById(id) ?? []);
  const connections = wiresAmong(boxes).map(({ id, bends, labelIndex }) => ({ id, bends, labelIndex }));
  return {
    label: `${verb} ${named(boxes)}`,
    update: { ...byKind(boxes, ({ id, position }) => ({ id, position })), connections },
  };
}
