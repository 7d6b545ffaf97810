import { Group, TextInput } from "@mantine/core";
import { SearchInput } from "../widgets/SearchInput";
import type { Filter } from "./flowFiles";

export function FilterInput({ filter, onChange }: { filter: Filter; onChange: (filter: Filter) => void }) {
  const change = (name: keyof Filter, text: string) => onChange({ ...filter, [name]: text || undefined });
  return (
    <Group gap={6} px={20} py="sm" wrap="nowrap">
      <TextInput
        flex={2}
        aria-label="Attribute"
        placeholder="Any attribute"
        value={filter.attribute ?? ""}
        onChange={(event) => change("attribute", event.target.value)}
      />
      <SearchInput
        flex={3}
        label="Contains"
        value={filter.contains ?? ""}
        onChange={(text) => change("contains", text)}
      />
    </Group>
  );
}
