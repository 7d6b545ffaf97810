import { Menu } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { ServiceField } from "../services/ServiceField";
import { Help } from "../widgets/Help";
import { IconButton } from "../widgets/IconButton";
import { OptionsMenu } from "../widgets/OptionsMenu";
import { Row } from "../widgets/Row";
import { ChoiceField, type FieldProps, SwitchField, TextField, useFittingParameters } from "./fields";

function fieldFor({ descriptor, value }: FieldProps) {
  if (descriptor.identifiesControllerService) return ServiceField;
  const isPlain = /^(true|false)$/i.test(value ?? descriptor.defaultValue ?? "");
  if (descriptor.valueKind === "boolean" && !descriptor.supportsEl && isPlain) return SwitchField;
  return descriptor.allowableValues ? ChoiceField : TextField;
}

function FieldMenu({ descriptor, value, onChange }: FieldProps) {
  const { displayName, defaultValue, valueKind } = descriptor;
  const parameters = useFittingParameters(descriptor);
  if (descriptor.dynamic) {
    return <IconButton label={`Remove ${displayName}`} icon={IconTrash} onClick={() => onChange(null)} />;
  }
  return (
    <OptionsMenu of={displayName}>
      <Menu.Item disabled={value === null || value === defaultValue} onClick={() => onChange(null)}>
        {defaultValue ? "Reset to the default" : "Unset"}
      </Menu.Item>
      {["text", "regex"].includes(valueKind) && (
        <Menu.Item disabled={value === ""} onClick={() => onChange("")}>
          Set to empty text
        </Menu.Item>
      )}
      {valueKind === "boolean" &&
        parameters.map(({ value }) => (
          <Menu.Item key={value} onClick={() => onChange(value)}>
            Use {value}
          </Menu.Item>
        ))}
    </OptionsMenu>
  );
}

/** A property's line of the form, with the field that its descriptor calls for. */
export function PropertyField(props: FieldProps) {
  const { descriptor, problems } = props;
  const Field = fieldFor(props);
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
