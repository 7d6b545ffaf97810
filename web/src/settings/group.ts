import { api, body, type Schema } from "../api/client";
import { revisionOf } from "../dialogs/useChange";

export const loadGroup = (id: string) => body(api.GET("/process-groups/{id}", { params: { path: { id } } }));

export function saveGroup(group: Schema<"ProcessGroupEntity">, changes: Schema<"ProcessGroupChange">) {
  const { id } = group;
  return api.PUT("/process-groups/{id}", {
    params: { path: { id } },
    body: { revision: revisionOf(group), component: { ...changes, id } },
  });
}
