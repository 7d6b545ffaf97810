import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { createContext, use, useMemo } from "react";
import { api, body } from "../api/client";
import { useGroupParameters } from "../parameters/contexts";
import type { FlowFileSource, Sample } from "../preview/useSample";
import type { Names } from "./complete";

/** What the values in a form can refer to, and the FlowFile on which their expressions are tried. */
export interface Scope {
  groupId: string;
  flowFile: FlowFileSource;
  /** The FlowFile, in words. */
  origin: string;
  names: Names;
}

const NO_NAMES = { attributes: {}, parameters: {} };

export const ScopeContext = createContext<Scope>({ groupId: "root", flowFile: {}, origin: "", names: NO_NAMES });

export const useScope = () => use(ScopeContext);

export function useEvaluation(expression: string, groupId: string, flowFile: FlowFileSource) {
  return useQuery({
    queryKey: ["evaluation", expression, groupId, flowFile],
    queryFn: () => body(api.POST("/expressions/evaluate", { body: { expression, groupId, flowFile } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useScopeOf(groupId: string, { source, origin }: Sample): Scope {
  const parameters = useGroupParameters(groupId);
  const attributes = useEvaluation("", groupId, source).data?.attributes;
  const names = useMemo(
    () => ({
      attributes: { filename: "", path: "", uuid: "", fileSize: "", ...attributes },
      parameters: Object.fromEntries(parameters?.map(({ parameter }) => [parameter.name, parameter.value ?? ""]) ?? []),
    }),
    [attributes, parameters],
  );
  return { groupId, flowFile: source, origin, names };
}
