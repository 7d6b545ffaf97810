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
