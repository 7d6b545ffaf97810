import { useDraft } from "../dialogs/useDraft";
import type { Context, Parameter, ParameterChange } from "./contexts";

export type Edited = Pick<Parameter, "name" | "sensitive"> & { value: string | null; description: string };
export type ParameterDraft = ReturnType<typeof useParameterDraft>;

function changeOf(name: string, edited: Edited | null | undefined): ParameterChange {
  // A parameter that has nothing but its name is deleted.
  return edited ? { ...edited, valueRemoved: edited.value === null } : { name };
}

/** Unsaved changes to a context's own parameters. */
export function useParameterDraft(context: Context) {
  const saved = context.component.parameters.map(({ parameter }) => parameter);
  const own = saved.filter(({ inherited }) => !inherited);
  const draft = useDraft<Record<string, Edited | null>>(
    Object.fromEntries(
      own.map(({ name, sensitive, value, description }) => [
        name,
        { name, sensitive, value: value ?? null, description: description ?? "" },
      ]),
    ),
  );
  const parameters = Object.values(draft.values).filter((parameter) => parameter !== null);
  return {
    parameters,
    inherited: saved.filter(({ name, inherited }) => inherited && !parameters.some((other) => other.name === name)),
    savedAs: (name: string) => saved.find((parameter) => parameter.name === name),
    put: (parameter: Edited) => draft.set({ [parameter.name]: parameter }),
    remove: (name: string) => draft.set({ [name]: null }),
    changes: Object.entries(draft.changes).map(([name, edited]) => changeOf(name, edited)),
  };
}
