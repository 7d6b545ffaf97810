import { useQuery } from "@tanstack/react-query";
import type { Content } from "./views";

/** How much content shows at a time. */
export const PART = 1 << 20;

/** Content never changes, so it is left alone when other queries are fetched anew. */
export function useBytes(content: Content, start: number, length: number) {
  const end = Math.min(content.size, start + length);
  return useQuery({
    queryKey: ["content", content.key, start, end],
    queryFn: () => content.read(start, end),
    enabled: end > start,
    staleTime: "static",
    gcTime: 0,
  });
}
