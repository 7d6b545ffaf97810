import { Switch } from "@mantine/core";
import { useState } from "react";
import { ValueChange } from "../../preview/AttributeChanges";
import { ListIntro } from "../../widgets/ListIntro";
import { useSearch } from "../../widgets/useSearch";
import { ValuesTable } from "../../widgets/ValuesTable";
import { plural } from "../../widgets/words";
import type { ProvenanceEvent } from "../requests";

export function AttributesTab({ event }: { event: ProvenanceEvent }) {
  const [onlyModified, setOnlyModified] = useState(false);
  const attributes = (event.attributes ?? []).toSorted((one, other) => one.name.localeCompare(other.name));
  const modified = attributes.filter(({ value, previousValue }) => value !== previousValue);
  const search = useSearch("Find an attribute", attributes.length);
  const rows = (onlyModified ? modified : attributes)
    .filter(({ name, value }) => search.matches(`${name} ${value ?? ""}`))
    .map(({ name, value, previousValue }) => ({
      name,
      value: value === previousValue ? value : <ValueChange before={previousValue} after={value} />,
    }));
  const masking = attributes.some(({ masked }) => masked) ? " Credentials are masked." : "";
  return (
    <>
      <ListIntro
        text={`${plural(attributes.length, "attribute")}, of which ${modified.length} modified here.${masking}`}
      >
        <Switch
          mt={5}
          label="Only modified"
          checked={onlyModified}
          onChange={({ target }) => setOnlyModified(target.checked)}
        />
        {search.input}
      </ListIntro>
      <ValuesTable label="Attributes" rows={rows} />
    </>
  );
}
