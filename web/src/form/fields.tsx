// The fields in which a property's value is given.
import { Switch } from "@mantine/core";
import { erased } from "../editor/ValueInput";
import { ExpressionInput } from "../expression/ExpressionInput";
import { useScope } from "../expression/scope";
import { Choice, type Option } from "../widgets/Choice";
import type { Descriptor } from "./component";
import type { Problem } from "./problems";

export interface FieldProps {
  descriptor: Descriptor;
  value: string | null;
  saved?: string | null;
  onChange: (value: string | null) => void;
  problems: Problem[];
  autoFocus?: boolean;
}

const EXAMPLES: Partial<Record<Descriptor["valueKind"], string>> = {
  duration: "A duration, such as 30 sec",
  "data-size": "A size, such as 10 MB",
  integer: "A whole number",
  regex: "A regular expression",
  path: "A path on the server",
};

function placeholder({ defaultValue, valueKind }: Descriptor, value: string | null): string {
  if (value === "") return "Empty text";
  return defaultValue ? `Default: ${defaultValue}` : (EXAMPLES[valueKind] ?? "Not set");
}

function allowedValues({ allowableValues }: Descriptor): Option[] {
  return (allowableValues ?? []).map(({ allowableValue: choice }) => ({
    value: choice.value,
    label: choice.displayName,
    description: choice.unsupported ? `Not supported. ${choice.unsupported}` : choice.description,
  }));
}

/** References to the parameters whose present values the property allows. */
export function useFittingParameters(descriptor: Descriptor): Option[] {
  const allowed = allowedValues(descriptor).map(({ value }) => value.toLowerCase());
  return Object.entries(useScope().names.parameters)
    .filter(([, held]) => allowed.includes(held.toLowerCase()))
    .map(([name, held]) => ({ value: `#{${name}}`, label: `#{${name}}`, description: `A parameter, now ${held}` }));
}

export function ChoiceField({ descriptor, value, onChange, problems }: FieldProps) {
  const options = [...allowedValues(descriptor), ...useFittingParameters(descriptor)];
  const shown = value ?? descriptor.defaultValue ?? null;
  const unlisted = shown && !options.some((option) => option.value === shown) ? [{ value: shown, label: shown }] : [];
  return (
    <Choice
      aria-label={descriptor.displayName}
      placeholder="Not set"
      options={[...options, ...unlisted]}
      value={shown}
      onChange={onChange}
      error={problems.length > 0}
    />
  );
}

export function TextField({ descriptor, value, saved, onChange, problems, autoFocus }: FieldProps) {
  return (
    <ExpressionInput
      label={descriptor.displayName}
      value={value ?? ""}
      onChange={(text) => onChange(text || erased(saved, descriptor.dynamic ? "" : null))}
      placeholder={placeholder(descriptor, value)}
      sees={
        !descriptor.supportsEl
          ? "parameters"
          : /flowfile/i.test(descriptor.expressionLanguageScope)
            ? "attributes"
            : "environment"
      }
      sensitive={descriptor.sensitive}
      invalid={problems.length > 0}
      mistakeAt={problems[0]?.offset ?? undefined}
      autoFocus={autoFocus}
    />
  );
}

export function SwitchField({ descriptor, value, onChange }: FieldProps) {
  const checked = (value ?? descriptor.defaultValue)?.toLowerCase() === "true";
  return (
    <Switch
      mt={8}
      aria-label={descriptor.displayName}
      label={String(checked)}
      checked={checked}
      onChange={() => onChange(String(!checked))}
    />
  );
}
