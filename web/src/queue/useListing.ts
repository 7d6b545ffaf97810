import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { type Filter, listFlowFiles } from "./flowFiles";

const PAGE = 500;

export type Listing = ReturnType<typeof useListing>;

/** The FlowFiles of a queue, as far as they have been fetched. */
export function useListing(queueId: string, filter: Filter) {
  const query = useInfiniteQuery({
    queryKey: ["flowfiles", queueId, filter],
    queryFn: ({ pageParam }) => listFlowFiles(queueId, { ...filter, limit: PAGE, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor ?? undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const pages = query.data?.pages;
  const files = useMemo(() => pages?.flatMap((page) => page.flowFileSummaries) ?? [], [pages]);
  return { query, files, size: pages?.at(-1)?.queueSize };
}
