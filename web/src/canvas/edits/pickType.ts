import { queryOptions } from "@tanstack/react-query";
import { api, body, type Schema } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import { pick } from "../../overlay/Picker";
import { lookOf } from "../model/looks";
import { simpleName } from "../model/read";

export type ProcessorType = Schema<"DocumentedTypeDTO">;

export const processorTypesQuery = queryOptions({
  queryKey: ["canvas-processor-types"],
  queryFn: async () => (await body(api.GET("/flow/processor-types"))).processorTypes,
  staleTime: "static",
  gcTime: Infinity,
});

export async function pickType({ takingInput = false } = {}): Promise<ProcessorType | undefined> {
  const types = await queryClient.ensureQueryData(processorTypesQuery);
  const choices = types
    .filter(({ inputRequirement }) => !takingInput || inputRequirement !== "INPUT_FORBIDDEN")
    .map((type) => ({
      ...lookOf(simpleName(type.type)),
      id: type.type,
      label: simpleName(type.type),
      detail: type.description.split(/(?<=\.)\s/)[0],
      keywords: `${type.tags.join(" ")} ${type.description}`,
      value: type,
    }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return pick("Add a processor", "Type a processor's name, or what it should do", choices);
}

export async function relationshipsOf({ type, bundle }: ProcessorType): Promise<string[]> {
  const params = { path: { ...bundle, type } };
  const definition = await body(api.GET("/flow/processor-definition/{group}/{artifact}/{version}/{type}", { params }));
  return definition.supportedRelationships.map(({ name }) => name);
}
