import { Autocomplete, Group, TextInput } from "@mantine/core";
import type { Criteria } from "./criteria";
import { InverseSwitch } from "./InverseSwitch";
import classes from "./search.module.css";

type Terms = Criteria["attributes"];

interface Props {
  /** To suggest. */
  names: string[];
  terms: Terms;
  onChange: (terms: Terms) => void;
}

/** There is always a blank line for one more. */
export function AttributeTerms({ names, terms, onChange }: Props) {
  const lines = terms.at(-1)?.name === "" ? terms : [...terms, { name: "", value: "" }];
  return lines.map((term, index) => {
    const change = (part: Partial<typeof term>) => onChange(lines.with(index, { ...term, ...part }));
    const label = index === 0 ? "Attribute" : `Attribute ${index + 1}`;
    const isRepeated = term.name !== "" && lines.findIndex(({ name }) => name.trim() === term.name.trim()) < index;
    return (
      <div key={index} className={classes.term}>
        <Group gap={6} grow align="flex-end">
          <Autocomplete
            ref={(input) => input?.setCustomValidity(isRepeated ? "A search can name an attribute only once." : "")}
            size="xs"
            label={label}
            placeholder="Name"
            data={names}
            limit={50}
            comboboxProps={{ width: 248, position: "bottom-start", shadow: "md" }}
            error={isRepeated}
            value={term.name}
            onChange={(name) => change({ name })}
          />
          <TextInput
            size="xs"
            aria-label={`Value of ${label.toLowerCase()}`}
            placeholder="Any value"
            value={term.value}
            onChange={(event) => change({ value: event.target.value })}
          />
        </Group>
        {term.name && <InverseSwitch of={label} inverse={term.inverse} onChange={(inverse) => change({ inverse })} />}
      </div>
    );
  });
}
