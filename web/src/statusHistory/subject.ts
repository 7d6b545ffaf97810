import { openDialog } from "../shell/navigation";

/** What has a history, by its name in the API's paths. */
export const COLLECTIONS = [
  "processors",
  "input-ports",
  "output-ports",
  "remote-process-groups",
  "connections",
  "process-groups",
] as const;

export type Collection = (typeof COLLECTIONS)[number];

export interface Component {
  collection: Collection;
  id: string;
}

export function showHistory({ collection, id }: Component): void {
  openDialog({ kind: "status-history", id: `${collection}.${id}` });
}

/** Reads the `id` of the dialog that `showHistory` opens. */
export function parseComponent(text: string): Component {
  const collection = COLLECTIONS.find((known) => text.startsWith(`${known}.`));
  if (!collection) throw new Error("This address names no component.");
  return { collection, id: text.slice(collection.length + 1) };
}
