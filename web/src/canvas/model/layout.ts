import { Graph, layout } from "@dagrejs/dagre";
import type { Box, Point, Wire } from "./types";

const LOOP_ROOM = 200;
const FAR_ASIDE = 360;

/** A path of success weighs more, so it is the one that runs straight. */
const weightOf = ({ caption }: Wire) => (/fail|retry|unmatched/i.test(caption) ? 1 : 8);

function layered(boxes: Box[], wires: Wire[], align: "UL" | "UR") {
  const graph = new Graph({ multigraph: true }).setGraph({ align, nodesep: 64, edgesep: 24, ranksep: 80 });
  const looped = new Set(wires.filter(({ from, to }) => from === to).map(({ from }) => from));
  for (const { id, width, height } of boxes) {
    graph.setNode(id, { width: width + (looped.has(id) ? 2 * LOOP_ROOM : 0), height });
  }
  for (const wire of wires.filter(({ from, to }) => from !== to)) {
    graph.setEdge(wire.from, wire.to, { width: 168, height: 32, labelpos: "c", weight: weightOf(wire) }, wire.id);
  }
  layout(graph);
  const slantOf = (wire: Wire) => weightOf(wire) * Math.abs(graph.node(wire.from).x - graph.node(wire.to).x);
  return { graph, slant: wires.reduce((sum, wire) => sum + slantOf(wire), 0) };
}

/** Places boxes from top to bottom, with the wires going around them. */
export function arrange(boxes: Box[], wires: Wire[]) {
  const [left, right] = [layered(boxes, wires, "UL"), layered(boxes, wires, "UR")];
  const { graph } = left.slant <= right.slant ? left : right;

  /** A wire heads for the centre of its box. From far aside it would cut through the box's neighbours. */
  function approach(boxId: string, bend: Point | undefined): Point[] {
    const { x, y, width } = graph.node(boxId);
    if (!bend || Math.abs(bend.x - x) < FAR_ASIDE) return [];
    const aside = Math.sign(bend.x - x) * Math.min(width / 2, Math.abs(bend.x - x) / 6);
    return [{ x: x + aside, y: bend.y + Math.sign(y - bend.y) * 32 }];
  }

  return {
    centreOf: ({ id }: Box): Point => graph.node(id),
    shapeOf({ id, from, to }: Wire): Pick<Wire, "bends" | "labelIndex"> {
      if (from === to) return { bends: [], labelIndex: 0 };
      const { points, y: labelY } = graph.edge(from, to, id);
      const inner: Point[] = points.slice(1, -1);
      const xs = [graph.node(from), ...inner, graph.node(to)].map(({ x }) => x);
      if (xs.length === 3 && new Set(xs).size === 1) return { bends: [], labelIndex: 0 };
      const kept = inner.filter(({ x, y }, index) => y === labelY || xs[index] !== x || xs[index + 2] !== x);
      const bends = [...approach(from, kept[0]), ...kept, ...approach(to, kept.at(-1))];
      return {
        bends,
        labelIndex: Math.max(
          0,
          bends.findIndex(({ y }) => y === labelY),
        ),
      };
    },
  };
}
