import { createContext, use, useMemo } from "react";
import { api, body, type Schema } from "../api/client";
import { useTrial } from "../dialogs/useTrial";
import type { Component } from "../form/component";
import { useGroupParameters } from "../parameters/contexts";
import type { FlowFileSource, Sample } from "../preview/useSample";
import type { Names } from "./complete";

/** What the values in a form can refer to, and the FlowFile on which their expressions are tried. */
export interface Scope {
  componentId?: string;
  groupId: string;
  ofInstance?: boolean;
  flowFile: FlowFileSource;
  /** The FlowFile, in words. */
  origin: string;
  names: Names;
}

const NO_NAMES = { attributes: {}, parameters: {} };

export const ScopeContext = createContext<Scope>({ groupId: "root", flowFile: {}, origin: "", names: NO_NAMES });

export const useScope = () => use(ScopeContext);

export function useEvaluation(request: Schema<"EvaluationRequest">) {
  return useTrial(["evaluation"], request, (typed) => body(api.POST("/expressions/evaluate", { body: typed })));
}

export function useScopeOf(
  { id: componentId, groupId, ofInstance }: Component,
  { source: flowFile, origin }: Sample,
): Scope {
  const parameters = useGroupParameters(groupId);
  const attributes = useEvaluation({ expression: "", componentId, flowFile }).data?.attributes;
  const names = useMemo(
    () => ({
      attributes: { filename: "", path: "", uuid: "", fileSize: "", ...attributes },
      parameters: Object.fromEntries(parameters?.map(({ parameter }) => [parameter.name, parameter.value ?? ""]) ?? []),
    }),
    [attributes, parameters],
  );
  return { componentId, groupId, ofInstance, flowFile, origin, names };
}
