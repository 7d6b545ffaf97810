// Searches, lineages and replays are requests that the server works on until they finish or are deleted.
import { api, body, type Schema } from "../api/client";

export type ProvenanceEvent = Schema<"ProvenanceEventDTO">;
export type SearchRequest = Schema<"ProvenanceRequestDTO">;

const POLL_MS = 250;

export interface Job<State> {
  start: () => Promise<State>;
  poll: (id: string) => Promise<State>;
  /** It may answer with how far the work got. */
  end: (id: string) => Promise<State | undefined>;
}

/** Follows a job until it finishes or `signal` cancels it, and gives its last state. */
export async function follow<State extends { id: string; finished: boolean }>(
  job: Job<State>,
  signal: AbortSignal,
  onProgress?: (state: State) => void,
): Promise<State> {
  let state = await job.start();
  while (!state.finished && !signal.aborted) {
    onProgress?.(state);
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    state = await job.poll(state.id);
  }
  return (await job.end(state.id)) ?? state;
}

const at = (id: string) => ({ params: { path: { id } } });
const nothing = () => undefined;

export const searchJob = (request: SearchRequest): Job<Schema<"ProvenanceDTO">> => ({
  start: async () => (await body(api.POST("/provenance", { body: { provenance: { request } } }))).provenance,
  poll: async (id) => (await body(api.GET("/provenance/{id}", at(id)))).provenance,
  end: (id) => api.DELETE("/provenance/{id}", at(id)).then(nothing),
});

export const lineageJob = (request: Schema<"LineageRequestDTO">): Job<Schema<"LineageDTO">> => ({
  start: async () => (await body(api.POST("/provenance/lineage", { body: { lineage: { request } } }))).lineage,
  poll: async (id) => (await body(api.GET("/provenance/lineage/{id}", at(id)))).lineage,
  end: (id) => api.DELETE("/provenance/lineage/{id}", at(id)).then(nothing),
});

export const replayJob = (request: SearchRequest, dryRun: boolean): Job<Schema<"ReplayRequestDTO">> => ({
  start: () => body(api.POST("/provenance/replay-requests", { body: { request, dryRun } })),
  poll: (id) => body(api.GET("/provenance/replay-requests/{id}", at(id))),
  end: (id) => body(api.DELETE("/provenance/replay-requests/{id}", at(id))),
});
