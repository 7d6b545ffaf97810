// Sorts what a group lacks into the rows of the screen.
import type { Schema } from "../api/client";
import { describeProblem } from "../form/problems";
import { giveContext, type Need, setParameter, setProperty } from "./supply";

export type Some<Item> = [Item, ...Item[]];

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string) {
  return Array.from(Map.groupBy(items, keyOf)) as [string, Some<Item>][];
}

/** Each row holds the components of one type that have just the same problems, and each component its problems. */
export function alike(needs: Need[]): [string, Some<Some<Need>>][] {
  const components = groupBy(needs, ({ componentId }) => componentId).map(([, own]) => own);
  return groupBy(components, (own) => [own[0].componentType, ...own.map(describeProblem)].join("\n"));
}

/** A value that the flow lacks, and how to save it. */
export interface Blank {
  key: string;
  name: string;
  place: string;
  sensitive: boolean;
  save: (value: string) => Promise<void>;
}

export function blanksOf(flow: Schema<"ProcessGroupDTO">, { problems, parameters }: Schema<"NeedsEntity">): Blank[] {
  const users = problems.flatMap(({ need, groupId }) => (need === "parameter" && groupId) || []);
  const secrets = problems.filter(({ need }) => need === "secret");
  return [
    ...groupBy(secrets, (need) => `${need.componentId} ${need.property}`).map(([key, [need]]) => ({
      key,
      name: need.property ?? "",
      place: `A property of ${need.componentName}`,
      sensitive: true,
      save: (value: string) => setProperty(need, value),
    })),
    ...parameters
      .filter(({ contextId }) => contextId || users.length > 0)
      .map(({ contextId, contextName, ...parameter }) => ({
        ...parameter,
        key: `${contextId} ${parameter.name}`,
        place: `A parameter in ${contextName ?? "a new context"}`,
        save: async (value: string) => setParameter(contextId ?? (await giveContext(flow, users)), parameter, value),
      })),
  ];
}
