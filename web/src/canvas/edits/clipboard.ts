import { api, body, type Schema } from "../../api/client";
import { systemClipboard } from "../../shell/clipboard";
import { showNotice } from "../../shell/notify";
import { boundsOf, cornersOf, plus, snap } from "../model/geometry";
import { KINDS } from "../model/kinds";
import { readBoxes } from "../model/read";
import type { Point } from "../model/types";
import { select, selectedBoxes } from "../state/selection";
import { canvas, revisionOf, wiresAmong } from "../state/store";
import { change } from "../state/sync";
import { byKind, named } from "./batch";

type Copy = Schema<"CopyResponseEntity">;

const inGroup = () => ({ path: { id: canvas().group.id } });

/** What is said of each selected box and of each wire among them, in the API's lists. */
function selection<Value>(describe: (item: { id: string }) => Value): Record<string, Value[]> {
  const boxes = selectedBoxes();
  return { ...byKind(boxes, describe), connections: wiresAmong(boxes).map(describe) };
}

async function insert(request: () => Promise<{ flow: Schema<"FlowDTO"> }>): Promise<void> {
  const { flow } = await change(request);
  select(readBoxes(flow).map(({ id }) => id));
}

/** Puts NiFi's clipboard JSON on the system's clipboard. */
export async function copy(): Promise<void> {
  const what = named(selectedBoxes());
  // Safari lets a page write only during the key press, so it is handed the text as a promise.
  const copied = body(api.POST("/process-groups/{id}/copy", { params: inGroup(), body: selection(({ id }) => id) }));
  const text = copied.then((json) => new Blob([JSON.stringify(json, null, 2)], { type: "text/plain" }));
  await systemClipboard().write([new ClipboardItem({ "text/plain": text })]);
  showNotice(`Copied ${what}.`);
}

function parseCopy(text: string): Copy | undefined {
  try {
    const parsed = JSON.parse(text);
    return Object.values(KINDS).some(({ list }) => Array.isArray(parsed[list])) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export function paste(text: string, origin: Point): Promise<void> {
  const copied = parseCopy(text);
  if (!copied) throw new Error("The clipboard holds no components. Copy some here or in NiFi first.");
  const request = { params: inGroup(), body: { copyResponse: copied, origin: snap(origin) } };
  return insert(() => body(api.PUT("/process-groups/{id}/paste", request)));
}

/** It goes through a snippet, which keeps the secrets that the clipboard leaves out. */
export function duplicate(): Promise<void> {
  const params = inGroup();
  const bounds = boundsOf(selectedBoxes().flatMap(cornersOf));
  const { x: originX, y: originY } = snap(plus(bounds, { x: bounds.width + 64, y: 0 }));
  const lists = Object.entries(selection(({ id }) => [id, revisionOf(id)] as const));
  const members = Object.fromEntries(lists.map(([list, revisions]) => [list, Object.fromEntries(revisions)]));
  const snippet = { ...members, parentGroupId: params.path.id };
  return insert(async () => {
    const { id: snippetId = "" } = (await body(api.POST("/snippets", { body: { snippet } }))).snippet;
    return body(api.POST("/process-groups/{id}/snippet-instance", { params, body: { snippetId, originX, originY } }));
  });
}
