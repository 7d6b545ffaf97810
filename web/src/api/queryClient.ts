import { MutationCache, QueryClient } from "@tanstack/react-query";
import { showError } from "../shell/notify";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so the browser's idea of being offline means nothing.
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    onError(error, _variables, _result, mutation) {
      if (!mutation.meta?.showsError) showError(error);
    },
  }),
});

let isStale = false;
let isRefreshing = false;

/** Fetches anew whatever shows. A round that has begun is finished, or a stream of edits would cancel every one. */
export async function refreshQueries(): Promise<void> {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (isStale) {
    // A first load is not begun again, so what it brings may predate the news.
    isStale = queryClient.isFetching({ predicate: ({ state }) => state.data === undefined }) > 0;
    await queryClient.invalidateQueries();
  }
  isRefreshing = false;
}
