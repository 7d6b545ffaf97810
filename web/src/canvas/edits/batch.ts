import { api, type Schema } from "../../api/client";
import { KINDS } from "../model/kinds";
import type { Box } from "../model/types";
import { canvas } from "../state/store";
import { change } from "../state/sync";

export type Batch = Schema<"BatchEdit">;
export type Changes = Schema<"ComponentChanges">;

export function send(id: string, batch: Batch): Promise<unknown> {
  return api.POST("/process-groups/{id}/edits", { params: { path: { id } }, body: batch });
}

/** Changes the open group, as one step of undo. */
export function edit(batch: Batch): Promise<unknown> {
  const { id } = canvas().group;
  return change(() => send(id, batch));
}

/** Sorts what is said of each box into the API's list for its kind. */
export function byKind<Item extends Pick<Box, "type">, Value>(
  boxes: Item[],
  describe: (box: Item) => Value,
): Record<string, Value[]> {
  const lists = Map.groupBy(boxes, ({ type }) => KINDS[type].list);
  return Object.fromEntries([...lists].map(([list, members]) => [list, members.map(describe)]));
}

/** What an edit's label calls the boxes. */
export function named(boxes: Box[]): string {
  const [box] = boxes;
  if (!box || boxes.length > 1) return `${boxes.length} components`;
  return (box.type !== "LABEL" && box.data.name) || `a ${KINDS[box.type].noun}`;
}
