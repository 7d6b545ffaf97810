import { api, apiUrl, body, type Schema } from "../api/client";
import type { Content } from "../content/views";

export const HOLDING = "holding";

export type Summary = Schema<"FlowFileSummaryDTO">;
export type FlowFile = Schema<"FlowFileDTO">;

export interface Filter {
  attribute?: string;
  contains?: string;
}

export function listFlowFiles(id: string, query: Filter & { limit: number; cursor?: string }) {
  return body(api.GET("/flowfile-queues/{id}/flowfiles", { params: { path: { id }, query } }));
}

/** The calls about one queued FlowFile. */
export function queued(id: string, uuid: string) {
  const params = { path: { id, uuid } };
  const route = "/flowfile-queues/{id}/flowfiles/{uuid}";
  return {
    load: async () => (await body(api.GET(route, { params }))).flowFile,
    drop: () => api.DELETE(route, { params }),
    move: (connectionId: string) => api.POST(`${route}/move`, { params, body: { connectionId } }),
    retry: (changes: { attributes?: Record<string, string | null>; text?: string }) =>
      api.POST(`${route}/retry`, { params, body: changes }),
    downloadUrl: apiUrl(`/flowfile-queues/${encodeURIComponent(id)}/flowfiles/${encodeURIComponent(uuid)}/content`),
    content: ({ size, attributes }: FlowFile): Content => ({
      key: uuid,
      size,
      attributes,
      async read(start, end) {
        const headers = { Range: `bytes=${start}-${end - 1}` };
        return new Uint8Array(await body(api.GET(`${route}/content`, { params, headers, parseAs: "arrayBuffer" })));
      },
    }),
  };
}

const POLL_MS = 300;

/** Drops all that waits in a queue, and says how many that were. */
export async function emptyQueue(id: string): Promise<number> {
  let { dropRequest } = await body(api.POST("/flowfile-queues/{id}/drop-requests", { params: { path: { id } } }));
  const route = "/flowfile-queues/{id}/drop-requests/{requestId}";
  const params = { path: { id, requestId: dropRequest.id } };
  while (!dropRequest.finished) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    ({ dropRequest } = await body(api.GET(route, { params })));
  }
  await api.DELETE(route, { params });
  if (dropRequest.failureReason) throw new Error(dropRequest.failureReason);
  return dropRequest.droppedCount;
}

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
] as const;

export function formatAge(millis: number): string {
  const [unit, length] = UNITS.find(([, length]) => millis >= 2 * length) ?? ["s", 1000];
  return `${Math.floor(millis / length)} ${unit}`;
}
