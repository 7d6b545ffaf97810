import { ActionIcon, Menu } from "@mantine/core";
import { IconDotsVertical, IconTrash } from "@tabler/icons-react";
import { Choice } from "../dialogs/Choice";
import { IconButton } from "../dialogs/IconButton";
import { MASK } from "../editor/SecretInput";
import { ExpressionInput } from "../expression/ExpressionInput";
import { useScope } from "../expression/scope";
import { ServiceField } from "../services/ServiceField";
import type { Descriptor, Problem } from "./component";
import { Help } from "./Help";
import { Row } from "./Row";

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

function ChoiceField({ descriptor, value, onChange, problems }: FieldProps) {
  const { parameters } = useScope().names;
  const allowed = (descriptor.allowableValues ?? []).map(({ allowableValue: choice }) => ({
    value: choice.value,
    label: choice.displayName,
    description: choice.unsupported ? `Not supported. ${choice.unsupported}` : choice.description,
  }));
  const references = Object.entries(parameters)
    .filter(([, held]) => allowed.some((choice) => choice.value === held))
    .map(([name, held]) => ({ value: `#{${name}}`, label: `#{${name}}`, description: `A parameter, now ${held}` }));
  const options = [...allowed, ...references];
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

function TextField({ descriptor, value, saved, onChange, problems, autoFocus }: FieldProps) {
  // Erasing what was typed over a secret brings the secret back: only the menu unsets it.
  const erased = saved === MASK ? MASK : descriptor.dynamic ? "" : null;
  return (
    <ExpressionInput
      label={descriptor.displayName}
      value={value ?? ""}
      onChange={(text) => onChange(text || erased)}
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

function FieldMenu({ descriptor, value, onChange }: FieldProps) {
  const { displayName, defaultValue, valueKind } = descriptor;
  if (descriptor.dynamic) {
    return <IconButton label={`Remove ${displayName}`} icon={IconTrash} onClick={() => onChange(null)} />;
  }
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={34} aria-label={`Options of ${displayName}`}>
          <IconDotsVertical size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item disabled={value === null || value === defaultValue} onClick={() => onChange(null)}>
          {defaultValue ? "Reset to the default" : "Unset"}
        </Menu.Item>
        {["text", "regex"].includes(valueKind) && (
          <Menu.Item disabled={value === ""} onClick={() => onChange("")}>
            Set to empty text
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

/** A property's line of the form, with the field that its descriptor calls for. */
export function PropertyField(props: FieldProps) {
  const { descriptor, problems } = props;
  const plain = descriptor.allowableValues ? ChoiceField : TextField;
  const Field = descriptor.identifiesControllerService ? ServiceField : plain;
  return (
    <Row
      name={descriptor.displayName}
      help={!descriptor.dynamic && descriptor.description && <Help text={descriptor.description} />}
      required={descriptor.required && !descriptor.defaultValue}
      problems={problems.map(({ message }) => message)}
      actions={<FieldMenu {...props} />}
    >
      <Field {...props} />
    </Row>
  );
}
