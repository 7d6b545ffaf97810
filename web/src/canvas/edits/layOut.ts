import { boundsOf, cornersOf, minus, plus, positionAround, snap } from "../model/geometry";
import type { Box, Point, Wire } from "../model/types";
import { selectedBoxes } from "../state/selection";
import { canvas, useCanvas, wiresAmong } from "../state/store";
import { zoomToFit } from "../state/view";
import { edit } from "./batch";
import { placement, showMoved } from "./move";

const LOOP_ROOM = 200;

async function arranged(boxes: Box[], wires: Wire[]) {
  const { Graph, layout } = await import("@dagrejs/dagre");
  const graph = new Graph({ multigraph: true }).setGraph({ rankdir: "TB", nodesep: 64, edgesep: 24, ranksep: 56 });
  const looped = new Set(wires.filter(({ from, to }) => from === to).map(({ from }) => from));
  for (const { id, width, height } of boxes) {
    graph.setNode(id, { width: width + (looped.has(id) ? 2 * LOOP_ROOM : 0), height });
  }
  for (const { id, from, to, caption } of wires) {
    // A success path weighs more, so it is the one that runs straight.
    const weight = /fail|retry|unmatched/i.test(caption) ? 1 : 8;
    if (from !== to) graph.setEdge(from, to, { width: 168, height: 32, labelpos: "c", weight }, id);
  }
  layout(graph);
  return {
    centreOf: ({ id }: Box): Point => graph.node(id),
    bendsOf({ id, from, to }: Wire): Point[] {
      const inner: Point[] = from === to ? [] : graph.edge(from, to, id).points.slice(1, -1);
      const isOnStraightRun = (point: Point, index: number) =>
        inner[index - 1]?.x === point.x && inner[index + 1]?.x === point.x;
      const isDirect = inner.length === 1 && [from, to].every((end) => graph.node(end).x === inner[0]?.x);
      return isDirect ? [] : inner.filter((point, index) => !isOnStraightRun(point, index));
    },
  };
}

/** Arranges the selection, or else the whole group, from top to bottom. Labels stay where they are. */
export async function layOut(): Promise<void> {
  const boxes = (selectedBoxes().length > 1 ? selectedBoxes() : canvas().boxes).filter(({ type }) => type !== "LABEL");
  const wires = wiresAmong(boxes);
  const { centreOf, bendsOf } = await arranged(boxes, wires);
  const cornerOf = (box: Box) => positionAround(box.type, centreOf(box));
  const shift = snap(minus(boundsOf(boxes.flatMap(cornersOf)), boundsOf(boxes.map(cornerOf))));
  const bends = new Map(wires.map((wire) => [wire.id, bendsOf(wire).map((bend) => snap(plus(bend, shift)))]));
  showMoved(new Map(boxes.map((box) => [box.id, plus(cornerOf(box), shift)])));
  useCanvas.setState(({ wires }) => ({
    wires: wires.map((wire) =>
      bends.has(wire.id) ? { ...wire, bends: bends.get(wire.id) ?? [], labelIndex: 0 } : wire,
    ),
  }));
  zoomToFit();
  await edit(placement("Lay out", boxes));
}
