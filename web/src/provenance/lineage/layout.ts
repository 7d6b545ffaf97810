import { Graph as Diagram, layout } from "@dagrejs/dagre";
import { type Edge, MarkerType, type Node } from "@xyflow/react";
import type { LineageNode } from "./abridge";
import { type Direction, type Expansions, keyOf } from "./expansions";
import { countOf, eventsOf, type Graph, hidesSome } from "./graph";

const WIDTH = 216;
const HEIGHTS = { EVENT: 50, FLOWFILE: 28, fold: 30 };

/** The parents or children of an event, where they can be opened or closed. */
export interface Fold {
  key: string;
  direction: Direction;
  count: number;
  /** The number of the first that shows, while it is open. */
  first?: number;
}

export type Card = Node<
  {
    node: LineageNode;
    folds: Fold[];
    /** The event, counted in order of time, with which it appears. */
    step: number;
  },
  "EVENT" | "FLOWFILE"
> & { width: number; height: number };

function foldsOf(graph: Graph, node: LineageNode, expansions: Expansions): Fold[] {
  return (["parents", "children"] as const).flatMap((direction) => {
    const key = keyOf(node.id, direction);
    const first = expansions.get(key);
    return first || hidesSome(graph, node, direction) ? { key, direction, count: countOf(node, direction), first } : [];
  });
}

/** Places the graph from top to bottom. The cards are in order of time, which is the order of the Tab key. */
export function arrange(graph: Graph, expansions: Expansions): { cards: Card[]; arrows: Edge[] } {
  const links = Array.from(graph.links.values()).filter(
    (link) => graph.nodes.has(link.sourceId) && graph.nodes.has(link.targetId),
  );
  const steps = new Map(eventsOf(graph).map(({ id }, step) => [id, step]));
  const makers = new Map(links.map(({ sourceId, targetId }) => [targetId, sourceId]));
  const diagram = new Diagram().setGraph({ nodesep: 20, ranksep: 24, rankalign: "top" });
  const cards = Array.from(graph.nodes.values(), (node) => {
    const type = node.type === "EVENT" ? ("EVENT" as const) : ("FLOWFILE" as const);
    const folds = foldsOf(graph, node, expansions);
    const size = { width: WIDTH, height: HEIGHTS[type] + folds.length * HEIGHTS.fold };
    diagram.setNode(node.id, { ...size });
    const step = steps.get(node.id) ?? steps.get(makers.get(node.id) ?? "") ?? 0;
    return { id: node.id, type, ...size, data: { node, folds, step } };
  });
  // What is added last goes to the left.
  for (const { sourceId, targetId } of links.toReversed()) diagram.setEdge(sourceId, targetId, {});
  layout(diagram);
  return {
    cards: cards
      .map((card) => {
        const { x, y } = diagram.node(card.id);
        return { ...card, position: { x: x - card.width / 2, y: y - card.height / 2 } };
      })
      .sort((one, other) => one.data.step - other.data.step || one.position.y - other.position.y),
    arrows: links.map(({ sourceId: source, targetId: target }) => ({
      id: `${source} ${target}`,
      source,
      target,
      type: "smoothstep",
      pathOptions: { offset: 8 },
      markerEnd: { type: MarkerType.ArrowClosed, color: "var(--wire)" },
    })),
  };
}
