import { useQuery } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { serverNow } from "../../api/clock";
import { formatBytes } from "../../live/format";
import { formatAge } from "../../widgets/words";
import { formatMoment } from "../times";

const REFRESH_MS = 30_000;

/** How far back the history really goes, and how much of its room it takes. */
export function Retention() {
  const { data } = useQuery({
    queryKey: ["retention"],
    queryFn: () => body(api.GET("/provenance/retention")),
    refetchInterval: REFRESH_MS,
  });
  if (!data?.oldestEventMillis) return "What happened to each FlowFile.";
  const { oldestEventMillis: oldest, historyBytes, historyBudgetBytes, contentBytes, contentBudgetBytes } = data;
  const age = formatAge(Math.max(0, serverNow() - oldest));
  return (
    `History goes back ${age}, to ${formatMoment(oldest).slice(0, -4)}. ` +
    `Events take ${formatBytes(historyBytes)} of ${formatBytes(historyBudgetBytes)}, ` +
    `and content that is kept for them ${formatBytes(contentBytes)} of ${formatBytes(contentBudgetBytes)}.`
  );
}
