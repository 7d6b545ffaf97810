import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

const TYPING_PAUSE_MS = 200;

/** What the server makes of something that is being typed. It is asked at each pause; the last answer stays meanwhile. */
export function useTrial<Request, Answer>(key: string[], request: Request, ask: (request: Request) => Promise<Answer>) {
  const [typed] = useDebouncedValue(JSON.stringify(request), TYPING_PAUSE_MS);
  return useQuery({
    queryKey: [...key, typed],
    queryFn: () => ask(JSON.parse(typed)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
