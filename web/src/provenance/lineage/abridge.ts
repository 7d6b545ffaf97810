import type { Schema } from "../../api/client";

type Link = Schema<"ProvenanceLinkDTO">;

/** With `hidden`, it stands for that many events in a row. */
export type LineageNode = Schema<"ProvenanceNodeDTO"> & { hidden?: number };

/** How many events show at each end of a long chain. */
const END = 10;

/**
 * A FlowFile that goes round a loop has thousands of events, which can be neither laid out nor read. This folds the
 * middle of such a chain, but for the events that are `known` or that lead to another FlowFile of the answer.
 */
export function abridge(answer: Schema<"LineageResultsDTO">, known: (id: string) => boolean) {
  const nodes = new Map<string, LineageNode>(answer.nodes.map((node) => [node.id, node]));
  const isNeeded = (id: string) => {
    const { parentUuids, childUuids } = nodes.get(id) ?? {};
    return known(id) || (parentUuids?.length ?? 0) + (childUuids?.length ?? 0) > 1;
  };
  const links: Link[] = [];
  for (const [flowFileUuid, chain] of Map.groupBy(answer.links, (link) => link.flowFileUuid)) {
    let gap: (LineageNode & { hidden: number }) | undefined;
    for (const [place, link] of chain.entries()) {
      const isInMiddle = chain.length > 3 * END && place > END && place < chain.length - END;
      if (!isInMiddle || isNeeded(link.targetId)) {
        links.push({ ...link, sourceId: gap?.id ?? link.sourceId });
        gap = undefined;
        continue;
      }
      if (!gap) {
        const { millis, timestamp } = link;
        gap = { id: `from ${link.targetId}`, type: "FLOWFILE", flowFileUuid, millis, timestamp, hidden: 0 };
        nodes.set(gap.id, gap);
        links.push({ ...link, targetId: gap.id });
      }
      gap.hidden += 1;
      nodes.delete(link.targetId);
    }
  }
  return { nodes: nodes.values(), links };
}
