import type { Schema } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import { follow, lineageJob } from "../requests";
import { abridge, type LineageNode } from "./abridge";
import { type Direction, type Expansions, keyOf, PAGE } from "./expansions";

type Results = Schema<"LineageResultsDTO">;

/** How many only parents and only children are followed without being asked for. */
const MOST_UNASKED = 40;

export interface Graph {
  nodes: Map<string, LineageNode>;
  links: Map<string, Results["links"][number]>;
  /** By an expansion's key, the FlowFiles on that side of the event that are in the graph. */
  relatives: Map<string, Set<string>>;
  /** The components, connections and groups that these FlowFiles passed. */
  path: Set<string>;
  errors: Set<string>;
}

export const countOf = (node: LineageNode, direction: Direction) =>
  (direction === "parents" ? node.parentCount : node.childCount) ?? 0;

/** Whether the event has FlowFiles on that side that are not in the graph. */
export const hidesSome = ({ relatives }: Graph, node: LineageNode, direction: Direction) =>
  countOf(node, direction) > (relatives.get(keyOf(node.id, direction))?.size ?? 0);

function merge(graph: Graph, answer: Results): void {
  const { errors, componentIds, connectionIds, groupIds } = answer;
  const { nodes, links } = abridge(answer, (id) => graph.nodes.has(id));
  for (const node of nodes) {
    if (!graph.nodes.has(node.id)) graph.nodes.set(node.id, node);
    for (const [direction, uuids] of [
      ["parents", node.parentUuids],
      ["children", node.childUuids],
    ] as const) {
      const key = keyOf(node.id, direction);
      graph.relatives.set(key, new Set([...(graph.relatives.get(key) ?? []), ...(uuids ?? [])]));
    }
  }
  for (const link of links) graph.links.set(`${link.sourceId} ${link.targetId}`, link);
  for (const id of [...componentIds, ...connectionIds, ...groupIds]) graph.path.add(id);
  for (const error of errors) graph.errors.add(error);
}

/** A FlowFile's lineage with its expansions. Graphs of one `visit` share the server's answers. */
export async function loadGraph(
  uuid: string,
  expansions: Expansions,
  visit: string,
  signal: AbortSignal,
): Promise<Graph> {
  const graph: Graph = { nodes: new Map(), links: new Map(), relatives: new Map(), path: new Set(), errors: new Set() };
  async function add(request: Schema<"LineageRequestDTO">): Promise<void> {
    const queryKey = ["lineage part", visit, request];
    const known = queryClient.getQueryData<Results>(queryKey);
    const results = known ?? (await follow(lineageJob(request), signal)).results;
    signal.throwIfAborted();
    queryClient.setQueryData(queryKey, results);
    merge(graph, results);
  }

  await add({ lineageRequestType: "FLOWFILE", uuid });
  let unasked = 0;
  // This also visits the nodes that are added meanwhile.
  for (const node of graph.nodes.values()) {
    for (const direction of ["parents", "children"] as const) {
      const isOnlyOne = countOf(node, direction) === 1 && hidesSome(graph, node, direction);
      const first =
        expansions.get(keyOf(node.id, direction)) ?? (isOnlyOne && unasked++ < MOST_UNASKED ? 1 : undefined);
      const lineageRequestType = direction === "parents" ? "PARENTS" : "CHILDREN";
      if (first) await add({ lineageRequestType, eventId: node.id, offset: first - 1, limit: PAGE });
    }
  }
  return graph;
}

/** Oldest first. Many share a millisecond, so their ids decide. */
export function eventsOf({ nodes }: Graph): LineageNode[] {
  const events = Array.from(nodes.values()).filter(({ type }) => type === "EVENT");
  return events.sort((one, other) => Number(BigInt(one.id) - BigInt(other.id)));
}
