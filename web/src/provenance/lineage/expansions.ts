// Which forks and joins are open. Each shows one page of its FlowFiles, so the graph stays small however big they are.

export const PAGE = 6;

export type Direction = "parents" | "children";

export const keyOf = (eventId: string, direction: Direction) => `${eventId}.${direction}`;

/** By key, the number of the first FlowFile that shows, from 1. They are kept in the address as `KEY.NUMBER`. */
export type Expansions = ReadonlyMap<string, number>;

export function readExpansions(text = ""): Expansions {
  const found = text.matchAll(/(\d+\.(?:parents|children))\.([1-9]\d*)/g);
  return new Map(Array.from(found, ([, key = "", first]) => [key, Number(first)]));
}

export function writeExpansions(expansions: Expansions, key: string, first: number | undefined): string | undefined {
  const entries = Array.from(new Map<string, number | undefined>(expansions).set(key, first));
  return entries.flatMap(([key, first]) => (first ? `${key}.${first}` : [])).join("_") || undefined;
}
