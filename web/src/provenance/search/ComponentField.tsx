import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, body } from "../../api/client";
import { Choice, type Option } from "../../widgets/Choice";

type Section = "processorResults" | "connectionResults";

function useFound(section: Section, q: string): Option[] {
  const { data } = useQuery({
    queryKey: ["search", q],
    queryFn: () => body(api.GET("/flow/search-results", { params: { query: { q } } })),
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  const results = (q && data?.searchResultsDTO[section]) || [];
  return results.map(({ id, name, parentGroup }) => ({ value: id, label: name || id, description: parentGroup?.name }));
}

interface Props {
  label: string;
  section: Section;
  id: string;
  onChange: (id: string | null) => void;
}

/** Chooses a part of the flow by its name. One that has left the flow shows as its id. */
export function ComponentField({ label, section, id, onChange }: Props) {
  const [typed, setTyped] = useState("");
  const found = useFound(section, useDebouncedValue(typed.trim(), 150)[0]);
  const known = [...found, ...useFound(section, id)].find(({ value }) => value === id);
  const chosen = id && !found.some(({ value }) => value === id) ? [known ?? { value: id, label: id }] : [];
  return (
    <Choice
      size="xs"
      label={label}
      placeholder="Any, or type a name"
      searchable
      clearable
      filter={({ options }) => options.slice(0, 50)}
      nothingFoundMessage={typed && "Nothing in the flow matches"}
      options={[...found, ...chosen]}
      value={id || null}
      onSearchChange={setTyped}
      onChange={onChange}
      onClear={() => onChange(null)}
    />
  );
}
