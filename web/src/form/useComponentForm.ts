import { useState } from "react";
import { useDraft } from "../dialogs/useDraft";
import { useTrial } from "../dialogs/useTrial";
import { type Component, type Properties, type Settings, validateComponent } from "./component";
import type { Problem } from "./problems";

export type ComponentForm = ReturnType<typeof useComponentForm>;

/** A component's unsaved changes, and what the server makes of them as they are typed. */
export function useComponentForm(component: Component) {
  const settings = useDraft(component.settings);
  const properties = useDraft(component.properties);
  const [addedSecrets, setAddedSecrets] = useState<string[]>([]);
  const savedSecrets = Object.values(component.descriptors)
    .filter(({ dynamic, sensitive }) => dynamic && sensitive)
    .map(({ name }) => name);
  const secrets = [...savedSecrets, ...addedSecrets];

  const changes: Settings = {
    ...settings.changes,
    properties: properties.changes as Properties,
    sensitiveDynamicPropertyNames: secrets.filter((name) => Object.hasOwn(properties.changes, name)),
  };
  const validation = useTrial(["validation", component.id], changes, (typed) => validateComponent(component, typed));

  const problems: Problem[] = validation.error
    ? [{ message: validation.error.message, unsupported: false }]
    : (validation.data?.problems ?? component.facts.problems);

  return {
    component,
    settings,
    properties,
    changes,
    dirty: settings.dirty || properties.dirty,
    secrets,
    addProperty(name: string, sensitive: boolean) {
      properties.set({ [name]: "" });
      setAddedSecrets([...addedSecrets.filter((other) => other !== name), ...(sensitive ? [name] : [])]);
    },
    descriptors: new Map(Object.entries({ ...component.descriptors, ...validation.data?.descriptors })),
    relationships: validation.data?.relationships ?? component.relationships,
    problems,
  };
}
