import { TextInput, type TextInputProps } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";

interface Props extends Omit<TextInputProps, "onChange"> {
  label: string;
  onChange: (text: string) => void;
}

/** Narrows a list as it is typed in. Enter does not apply the dialog around it. */
export function SearchInput({ label, onChange, ...look }: Props) {
  return (
    <TextInput
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={15} />}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      {...look}
    />
  );
}
