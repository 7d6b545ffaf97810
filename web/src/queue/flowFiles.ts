import { api, apiUrl, body, type Schema } from "../api/client";
import type { paths } from "../api/schema";
import { nameOf } from "../connection/ends";
import type { Content } from "../content/views";

export const HOLDING = "holding";

export type Summary = Schema<"FlowFileSummaryDTO">;
export type FlowFile = Schema<"FlowFileDTO">;

type PageQuery = NonNullable<paths["/flowfile-queues/{id}/flowfiles"]["get"]["parameters"]["query"]>;
export type Filter = Pick<PageQuery, "attribute" | "contains">;

export async function titleOf(id: string): Promise<string> {
  if (id === HOLDING) return "Holding queue";
  const { source, destination } = (await body(api.GET("/connections/{id}", { params: { path: { id } } }))).component;
  return `${nameOf(source)} → ${nameOf(destination)}`;
}

export function listFlowFiles(id: string, query: PageQuery) {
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
    retry: (changes: Schema<"FlowFileChange">) => api.POST(`${route}/retry`, { params, body: changes }),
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
