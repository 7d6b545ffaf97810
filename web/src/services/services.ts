import { useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../api/client";
import { revisionOf } from "../dialogs/useChange";
import { isActive } from "../form/component";
import { confirm } from "../overlay/prompts";

export type Service = Schema<"ControllerServiceEntity">;
type User = Schema<"ControllerServiceReferencingComponentEntity">;

/** The services that a group can use and, if asked for, those inside it. Without a group, those of the instance. */
export function useServices(groupId: string | undefined, includeDescendantGroups = false) {
  const list = () =>
    groupId
      ? api.GET("/flow/process-groups/{id}/controller-services", {
          params: { path: { id: groupId }, query: { includeDescendantGroups } },
        })
      : api.GET("/flow/controller/controller-services");
  return useQuery({
    queryKey: ["services", groupId, includeDescendantGroups],
    queryFn: async () => (await body(list())).controllerServices,
  });
}

/** Those of the instance, and then those in, around and inside a group. */
export function useAllServices(groupId: string): { data: Service[] | undefined; error: Error | null } {
  const [own, inGroups] = [useServices(undefined), useServices(groupId, true)];
  return { data: own.data && inGroups.data && [...own.data, ...inGroups.data], error: own.error ?? inGroups.error };
}

/** Whatever uses a service, directly or through other services. */
export function allUsers(users: User[]): User["component"][] {
  const all = users.flatMap(({ component }) => [component, ...allUsers(component.referencingComponents)]);
  return Array.from(new Map(all.map((user) => [user.id, user])).values());
}

async function setState(id: string, state: "ENABLED" | "DISABLED") {
  const params = { path: { id } };
  const revision = revisionOf(await body(api.GET("/controller-services/{id}", { params })));
  await api.PUT("/controller-services/{id}/run-status", { params, body: { revision, state } });
}

export const enableService = (id: string) => setState(id, "ENABLED");

export function scheduleUsers(id: string, state: Schema<"RequestedState">) {
  return api.PUT("/controller-services/{id}/references", { params: { path: { id } }, body: { state } });
}

/** What still uses the service is stopped first, once the user has agreed. */
export async function disableService({ id, component }: Service): Promise<void> {
  const active = allUsers(component.referencingComponents).filter(isActive);
  if (active.length > 0) {
    const consequence = `This also stops what uses it: ${active.map(({ name }) => name).join(", ")}.`;
    if (!(await confirm(`Disable ${component.name}?`, "Stop and disable", consequence))) return;
    await scheduleUsers(id, "STOPPED");
    await scheduleUsers(id, "DISABLED");
  }
  await setState(id, "DISABLED");
}

export function enableAllServices(id: string) {
  return api.PUT("/flow/process-groups/{id}/controller-services", {
    params: { path: { id } },
    body: { id, state: "ENABLED" },
  });
}
