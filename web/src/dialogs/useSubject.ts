import { useSuspenseQuery } from "@tanstack/react-query";

/** Fetches what a dialog is about. Nothing is kept after it closes, so it never opens on stale settings. */
export function useSubject<Subject>(key: string[], load: () => Promise<Subject>, { changes = true } = {}): Subject {
  return useSuspenseQuery({
    queryKey: ["subject", ...key],
    queryFn: load,
    gcTime: 0,
    staleTime: changes ? 0 : "static",
  }).data;
}
