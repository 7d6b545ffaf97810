import { Group, SegmentedControl } from "@mantine/core";
import { useState } from "react";
import { usePageSearch } from "../shell/usePageSearch";
import { Choice } from "../widgets/Choice";
import { SearchInput } from "../widgets/SearchInput";

const TEXTS = { message: "Message or FlowFile uuid", name: "Name", source: "Id", group: "Group" };

const LEVELS = [
  { value: "TRACE", label: "All levels" },
  { value: "WARNING", label: "Warnings and errors" },
  { value: "ERROR", label: "Errors" },
];

const STATES = [
  { value: "open", label: "Open" },
  { value: "acknowledged", label: "Acknowledged" },
  { value: "all", label: "All" },
];

function TextFilter({ name, label }: { name: string; label: string }) {
  const [search, setSearch] = usePageSearch();
  // The address follows a key too late to keep the caret in its place.
  const [typed, setTyped] = useState<string>();
  return (
    <SearchInput
      label={label}
      flex={name === "message" ? 2 : 1}
      value={typed ?? search[name] ?? ""}
      onBlur={() => setTyped(undefined)}
      onChange={(text) => {
        setTyped(text);
        setSearch({ [name]: text || undefined });
      }}
    />
  );
}

/** They are kept in the page's address. */
export function BulletinFilters() {
  const [search, setSearch] = usePageSearch();
  return (
    <Group gap="xs" mb="sm" wrap="nowrap">
      {Object.entries(TEXTS).map(([name, label]) => (
        <TextFilter key={name} name={name} label={label} />
      ))}
      <Choice
        aria-label="Level"
        w={190}
        options={LEVELS}
        value={search.level ?? "TRACE"}
        onChange={(level) => setSearch({ level })}
      />
      <SegmentedControl data={STATES} value={search.show ?? "open"} onChange={(show) => setSearch({ show })} />
    </Group>
  );
}
