import { useMemo, useState } from "react";
import { type ProvenanceEvent, type SearchRequest, searchJob } from "../requests";
import { useJob } from "../useJob";

const PAGE = 1000;

/** The events that match, newest first, as far as they have been fetched. */
export function useEvents(request: SearchRequest) {
  const [earlierPages, setEarlierPages] = useState<ProvenanceEvent[]>([]);
  const job = useMemo(
    () =>
      searchJob({
        ...request,
        summarize: true,
        incrementalResults: true,
        maxResults: PAGE,
        beforeEventId: earlierPages.at(-1)?.id,
      }),
    [request, earlierPages],
  );
  const { state, error, isRunning, cancel } = useJob(job);
  const page = state?.results.provenanceEvents;
  const events = useMemo(() => [...earlierPages, ...(page ?? [])], [earlierPages, page]);
  const wasCancelled = !isRunning && state?.finished === false;
  return {
    events,
    problems: error ? [error.message] : (state?.results.errors ?? []),
    percent: state?.percentCompleted ?? 0,
    isRunning,
    wasCancelled,
    hasMore: wasCancelled || (!isRunning && state?.results.more === true),
    cancel,
    fetchMore: () => setEarlierPages([...events]),
  };
}
