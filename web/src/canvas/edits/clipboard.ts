import { api, body, type Schema } from "../../api/client";
import { showNotice } from "../../shell/notify";
import { boundsOf, cornersOf, plus, snap } from "../model/geometry";
import { KINDS } from "../model/kinds";
import { readBoxes } from "../model/read";
import type { Point } from "../model/types";
import { select, selectedBoxes } from "../state/selection";
import { canvas, wiresAmong } from "../state/store";
import { change } from "../state/sync";
import { byKind, named } from "./batch";

type Copy = Schema<"CopyResponseEntity">;

const inGroup = () => ({ path: { id: canvas().group.id } });

function copyOfSelection(): Promise<Copy> {
  const boxes = selectedBoxes();
  const ids = { ...byKind(boxes, ({ id }) => id), connections: wiresAmong(boxes).map(({ id }) => id) };
  return body(api.POST("/process-groups/{id}/copy", { params: inGroup(), body: ids }));
}

async function insert(copyResponse: Copy, origin: Point): Promise<void> {
  const request = { params: inGroup(), body: { copyResponse, origin: snap(origin) } };
  const { flow } = await change(() => body(api.PUT("/process-groups/{id}/paste", request)));
  select(readBoxes(flow).map(({ id }) => id));
}

/** Puts NiFi's clipboard JSON on the system's clipboard. */
export async function copy(): Promise<void> {
  if (!isSecureContext) throw new Error("Browsers let a page copy only over HTTPS. Duplicate works without.");
const what = named(selectedBoxes());
  // Safari lets a page write only during the key press, so it is handed the text as a promise.
  const text = copyOfSelection().then((copied) => new Blob([JSON.stringify(copied, null, 2)], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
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
  return insert(copied, origin);
}

export async function duplicate(): Promise<void> {
  const bounds = boundsOf(selectedBoxes().flatMap(cornersOf));
  await insert(await copyOfSelection(), plus(bounds, { x: bounds.width + 64, y: 0 }));
}
