// Gives an imported flow what it lacks.

import type { Schema } from "../api/client";
import { type ComponentKey, loadComponent, saveComponent } from "../form/component";
import { addAsset } from "../parameters/assets";
import { createContext, listContexts, loadContext, loadGroupContext, saveContext } from "../parameters/contexts";
import { loadGroup, saveGroup } from "../settings/group";

export type Need = Schema<"NeedDTO">;

export const keyOf = ({ componentKind, componentId }: Schema<"NeedyComponent">): ComponentKey => ({
  kind: componentKind === "service" ? "service" : "processor",
  id: componentId,
});

/** An asset belongs to a context. This one takes the files of groups that have none. */
const UPLOADS = "Uploaded files";

async function contextNamed(name: string) {
  return (await listContexts()).find(({ component }) => component.name === name) ?? createContext(name);
}

/** Gives those of these groups that have no context one to share, as a template's groups need. Returns its id. */
export async function giveContext(flow: Schema<"ProcessGroupDTO">, groupIds: string[]): Promise<string> {
  const { id } = await contextNamed(`${flow.name} (${flow.id.slice(0, 8)})`);
  for (const groupId of new Set(groupIds)) {
    const group = await loadGroup(groupId);
    if (!group.parameterContext) await saveGroup(group, { parameterContext: { id } });
  }
  return id;
}

export async function setProperty(need: Need, value: string): Promise<void> {
  await saveComponent(await loadComponent(keyOf(need)), { properties: { [need.property ?? ""]: value } });
}

export async function setParameter(
  contextId: string,
  { name, sensitive }: { name: string; sensitive: boolean },
  value: string,
) {
  const context = await loadContext(contextId);
  const description = context.component.parameters.find(({ parameter }) => parameter.name === name)?.parameter
    .description;
  await saveContext(context, {}, [{ name, sensitive, value, description }]);
}

/** Sets the property, or the parameter for which it stands. */
async function setPath(need: Need, path: string): Promise<void> {
  const { groupId, properties } = await loadComponent(keyOf(need));
  const value = properties[need.property ?? ""];
  const used = (await loadGroupContext(groupId))?.component.parameters.find(
    ({ parameter: { name } }) => value === `#{${name}}` || value === `#{'${name}'}`,
  )?.parameter;
  await (used ? setParameter(used.parameterContext.id, used, path) : setProperty(need, path));
}

/** Whether an upload can mend it, which it cannot for a folder. */
export const lacksFile = ({ need, message }: Need) => need === "file" && !message.startsWith("the folder ");

/** Uploads a file for all that lack it. */
export async function supplyFile(needs: Need[], file: File): Promise<void> {
  const context = (await loadGroupContext(needs[0]?.groupId ?? "root")) ?? (await contextNamed(UPLOADS));
  const path = await addAsset(context.id, file);
  for (const need of needs) await setPath(need, path);
}
