// Gives an imported flow what it lacks.
import type { Schema } from "../api/client";
import { type ComponentKey, loadComponent, saveComponent } from "../form/component";
import {
  createContext,
  listContexts,
  loadContext,
  loadGroupContext,
  saveContext,
  uploadAsset,
} from "../parameters/contexts";

export type Need = Schema<"NeedDTO">;


export const keyOf = ({ componentKind, componentId }: Schema<"NeedyComponent">): ComponentKey => ({
  kind: componentKind === "service" ? "service" : "processor",
  id: componentId,
});

/** An asset belongs to a context. This one takes the files of groups that have none. */
const UPLOADS = "Uploaded files";

export async function setProperty(need: Need, value: string): Promise<void> {
  await saveComponent(await loadComponent(keyOf(need)), { properties: { [need.property ?? ""]: value } });
}

export async function setParameter(contextId: string, { name, sensitive }: { name: string; sensitive: boolean }, value: string) {
  const context = await loadContext(contextId);
  const description = context.component.parameters.find(({ parameter }) => parameter.name === name)?.parameter
    .description;
  await saveContext(context, {}, [{ name, sensitive, value, description }]);
}

/** Uploads a file, and points the property at it, or the parameter for which the property stands. */
export async function supplyFile(need: Need, file: File): Promise<void> {
  const { groupId, properties } = await loadComponent(keyOf(need));
  const own = await loadGroupContext(groupId);
  const value = properties[need.property ?? ""];
  const used = own?.component.parameters.find(
    ({ parameter: { name } }) => value === `#{${name}}` || value === `#{'${name}'}`,
  );
  if (used) {
    const contextId = used.parameter.parameterContext.id;
    return setParameter(contextId, used.parameter, (await uploadAsset(contextId, file)).path);
  }
  const context =
    own ?? (await listContexts()).find(({ component }) => component.name === UPLOADS) ?? (await createContext(UPLOADS));
  await setProperty(need, (await uploadAsset(context.id, file)).path);
}
