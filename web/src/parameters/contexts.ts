import { useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../api/client";
import { revisionOf } from "../dialogs/useChange";
import { loadGroup } from "../settings/group";

export type Context = Schema<"ParameterContextEntity">;
export type Parameter = Schema<"ParameterDTO">;
export type ParameterChange = Schema<"ParameterChange">;

export const listContexts = async () => (await body(api.GET("/flow/parameter-contexts"))).parameterContexts;

export const useContexts = () => useQuery({ queryKey: ["contexts"], queryFn: listContexts });

export function loadContext(id: string) {
  const params = { path: { id }, query: { includeInheritedParameters: true } };
  return body(api.GET("/parameter-contexts/{id}", { params }));
}

export async function loadGroupContext(id: string): Promise<Context | null> {
  const { parameterContext } = await loadGroup(id);
  return parameterContext ? loadContext(parameterContext.id) : null;
}

export function useGroupParameters(groupId: string) {
  const { data } = useQuery({ queryKey: ["group context", groupId], queryFn: () => loadGroupContext(groupId) });
  return data?.component.parameters;
}

export function createContext(name: string) {
  return body(api.POST("/parameter-contexts", { body: { revision: revisionOf(), component: { name } } }));
}

type ContextChange = Omit<Schema<"ParameterContextChange">, "parameters">;

/** Running components take up the new values. */
export async function saveContext(context: Context, changes: ContextChange, changed: ParameterChange[]) {
  const { id } = context;
  const component = { ...changes, id, parameters: changed.map((parameter) => ({ parameter })) };
  await api.PUT("/parameter-contexts/{id}", {
    params: { path: { id } },
    body: { revision: revisionOf(context), component },
  });
}
