import { api, body } from "../api/client";
import { confirm } from "../overlay/prompts";
import { showNotice } from "../shell/notify";
import { plural } from "../widgets/words";

const OWNERS = {
  connection: { route: "/flowfile-queues/{id}/drop-requests", title: "Empty the queue?", place: "it" },
  group: {
    route: "/process-groups/{id}/empty-all-connections-requests",
    title: "Empty all queues?",
    place: "this group and the groups inside it",
  },
} as const;

/** Asks, and then drops what waits in a connection, or in every connection of a group. Says whether it did. */
export async function confirmAndEmpty(owner: keyof typeof OWNERS, id: string): Promise<boolean> {
  const { route, title, place } = OWNERS[owner];
  const consequence = `Every FlowFile that waits in ${place} is dropped. Undo cannot bring them back.`;
  if (!(await confirm(title, "Empty", consequence))) return false;
  let { dropRequest } = await body(api.POST(route, { params: { path: { id } } }));
  const params = { path: { id, request: dropRequest.id } };
  // The server holds each answer back for a while, unless it has finished.
  while (!dropRequest.finished) ({ dropRequest } = await body(api.GET(`${route}/{request}`, { params })));
  await api.DELETE(`${route}/{request}`, { params });
  if (dropRequest.failureReason) throw new Error(dropRequest.failureReason);
  showNotice(`Dropped ${plural(dropRequest.droppedCount, "FlowFile")}.`);
  return true;
}
