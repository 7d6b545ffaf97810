import { useDebouncedValue } from "@mantine/hooks";
import { IconPlug, IconRoute, IconVariable } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../api/client";
import { KINDS } from "../canvas/model/kinds";
import type { Choice } from "../overlay/Picker";
import { rank } from "../overlay/rank";
import { openDialog, showGroup } from "./navigation";

type Result = Schema<"ComponentSearchResultDTO">;

const onCanvas = ({ id, groupId }: Result) => showGroup(groupId ?? "root", id);

const SECTIONS = [
  ["processorResults", KINDS.PROCESSOR.icon, onCanvas],
  ["processGroupResults", KINDS.PROCESS_GROUP.icon, ({ id }: Result) => showGroup(id)],
  ["inputPortResults", KINDS.INPUT_PORT.icon, onCanvas],
  ["outputPortResults", KINDS.OUTPUT_PORT.icon, onCanvas],
  ["connectionResults", IconRoute, onCanvas],
  ["labelResults", KINDS.LABEL.icon, onCanvas],
  ["funnelResults", KINDS.FUNNEL.icon, onCanvas],
  ["controllerServiceNodeResults", IconPlug, ({ id }: Result) => openDialog({ kind: "service", id })],
  ["parameterContextResults", IconVariable, ({ id }: Result) => openDialog({ kind: "parameter-context", id })],
] as const;

/** Whatever matches in the whole flow, each with the way to go there. */
export function useFlowSearch(query: string): Choice<() => void>[] {
  const [q] = useDebouncedValue(query.trim(), 120);
  const { data } = useQuery({
    queryKey: ["search", q],
    queryFn: () => body(api.GET("/flow/search-results", { params: { query: { q } } })),
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  if (!data || q === "") return [];
  const choices = SECTIONS.flatMap(([key, icon, show]) =>
    (data.searchResultsDTO[key] ?? []).map((result) => ({
      id: result.id,
      icon,
      label: result.name || result.id,
      detail: [result.parentGroup?.name, ...result.matches.filter((match) => match !== `Name: ${result.name}`)]
        .filter(Boolean)
        .join(" · "),
      // The server found it, so it stays in the list wherever the match was.
      keywords: q,
      section: "In the flow",
      value: () => show(result),
    })),
  );
  return rank(choices, q);
}
