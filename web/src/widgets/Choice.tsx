import { CheckIcon, Group, Select, type SelectProps, Text } from "@mantine/core";

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
  description?: string | null;
}

type Props<Value extends string> = Omit<SelectProps, "data" | "onChange"> & {
  options: Option<Value>[];
  onChange: (value: Value) => void;
};

/** A drop-down whose options explain themselves. */
export function Choice<Value extends string>({ options, onChange, ...rest }: Props<Value>) {
  return (
    <Select
      data={options.map(({ value, label }) => ({ value, label }))}
      onChange={(value) => value !== null && onChange(value as Value)}
      allowDeselect={false}
      searchable={options.length > 12}
      maxDropdownHeight={340}
      comboboxProps={{ shadow: "md" }}
      renderOption={({ option, checked }) => (
        <Group wrap="nowrap" gap="xs" flex={1} justify="space-between">
          <div>
            {option.label}
            <Text size="xs" c="dimmed">
              {options.find(({ value }) => value === option.value)?.description?.replaceAll("`", "")}
            </Text>
          </div>
          {checked && <CheckIcon size={11} style={{ flex: "none" }} />}
        </Group>
      )}
      {...rest}
    />
  );
}
