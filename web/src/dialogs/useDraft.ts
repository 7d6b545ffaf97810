import { useState } from "react";

export interface Draft<Values> {
  values: Values;
  changes: Partial<Values>;
  dirty: boolean;
  set: (changes: Partial<Values>) => void;
  /** The props of a text field for one member. */
  text: (name: keyof Values) => { value: string; onChange: (event: { target: { value: string } }) => void };
}

/**
 * Unsaved changes on top of what the server holds. Only the changes are kept and sent, so what somebody else edits
 * meanwhile shows in the form and survives the save.
 */
export function useDraft<Values extends object>(saved: Values): Draft<Values> {
  const [typed, setTyped] = useState<Partial<Values>>({});
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value ?? null) !== JSON.stringify(saved[name as keyof Values] ?? null);
  const changes = Object.fromEntries(Object.entries(typed).filter(differs)) as Partial<Values>;
  const values = { ...saved, ...typed };
  const set = (more: Partial<Values>) => setTyped((earlier) => ({ ...earlier, ...more }));
  return {
    values,
    changes,
    dirty: Object.keys(changes).length > 0,
    set,
    text: (name) => ({
      value: String(values[name] ?? ""),
      onChange: (event) => set({ [name]: event.target.value } as Partial<Values>),
    }),
  };
}
