import { Graph, layout } from "@dagrejs/dagre";
import type { Box, Point, Wire } from "./types";

const LOOP_ROOM = 200;

const isSideTrack = ({ caption }: Wire) => /fail|retry|unmatched/i.test(caption);

/** Places boxes from top to bottom, with the paths of success running straight and the wires going around boxes. */
export function arrange(boxes: Box[], wires: Wire[]) {
  const settings = { rankdir: "TB", align: "UL", nodesep: 64, edgesep: 24, ranksep: 40 } as const;
  const graph = new Graph({ multigraph: true }).setGraph(settings);
  const looped = new Set(wires.filter(({ from, to }) => from === to).map(({ from }) => from));
  for (const { id, width, height } of boxes) {
    graph.setNode(id, { width: width + (looped.has(id) ? 2 * LOOP_ROOM : 0), height });
  }
  for (const wire of wires.toSorted((a, b) => Number(isSideTrack(a)) - Number(isSideTrack(b)))) {
    const { id, from, to } = wire;
    const weight = isSideTrack(wire) ? 1 : 8;
    if (from !== to) graph.setEdge(from, to, { width: 168, height: 32, labelpos: "c", weight }, id);
  }
  layout(graph);

  /** A wire heads for the centre of its box. From far to the side it would cut through the box's neighbours. */
  function approach(boxId: string, bend: Point | undefined): Point[] {
    const { x, width } = graph.node(boxId);
    return bend && Math.abs(bend.x - x) > width + 200
      ? [{ x: x + (Math.sign(bend.x - x) * width) / 4, y: bend.y }]
      : [];
  }

  return {
    centreOf: ({ id }: Box): Point => graph.node(id),
    shapeOf({ id, from, to }: Wire): Pick<Wire, "bends" | "labelIndex"> {
      const inner: Point[] = from === to ? [] : graph.edge(from, to, id).points.slice(1, -1);
      const xs = [graph.node(from), ...inner, graph.node(to)].map(({ x }) => x);
      const turns = inner.filter(({ x }, index) => xs[index] !== x || xs[index + 2] !== x);
      const leaving = approach(from, turns[0]);
      return { bends: [...leaving, ...turns, ...approach(to, turns.at(-1))], labelIndex: leaving.length };
    },
  };
}
