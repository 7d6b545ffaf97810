import { Button, Text, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useState } from "react";
import { AddNamed } from "../form/AddNamed";
import { Help } from "../form/Help";
import { Row } from "../form/Row";
import { ParameterRow } from "./ParameterRow";
import type { ParameterDraft } from "./useParameterDraft";

const MOST_WITHOUT_SEARCH = 8;

export function ParametersTab({ contextId, draft }: { contextId: string; draft: ParameterDraft }) {
  const [search, setSearch] = useState("");
  const [justAdded, setJustAdded] = useState<string>();
  const matches = ({ name }: { name: string }) =>
    name === justAdded || name.toLowerCase().includes(search.toLowerCase());
  const add = (name: string, sensitive: boolean, value: string | null = null) => {
    draft.put({ name, sensitive, value, description: "" });
    setJustAdded(name);
  };
  const inherited = draft.inherited.filter(matches);

  return (
    <>
      <Text size="sm" c="dimmed" mb={4}>
        <Help text="A property uses a parameter as `#{name}`. Running components take up a new value when you apply it." />
      </Text>
      {(search !== "" || draft.parameters.length + draft.inherited.length > MOST_WITHOUT_SEARCH) && (
        <TextInput
          my="xs"
          aria-label="Search the parameters"
          placeholder="Search"
          leftSection={<IconSearch size={15} />}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <div>
        {draft.parameters.filter(matches).map((parameter) => (
          <ParameterRow
            key={parameter.name}
            contextId={contextId}
            parameter={parameter}
            draft={draft}
            autoFocus={parameter.name === justAdded}
          />
        ))}
      </div>
      <AddNamed
        noun="parameter"
        nameLabel="Name"
        taken={draft.parameters.map(({ name }) => name)}
        offersSensitive
        onAdd={add}
      />
      {inherited.length > 0 && (
        <Text size="sm" fw={600} mt="xl">
          Inherited
        </Text>
      )}
      <div>
        {inherited.map(({ name, value, sensitive, parameterContext }) => (
          <Row
            key={name}
            name={name}
            help={`From ${parameterContext.component.name}`}
            actions={
              <Button variant="subtle" onClick={() => add(name, sensitive, sensitive ? null : value)}>
                Override
              </Button>
            }
          >
            <Text ff="monospace" fz={13} pt={8} lineClamp={3}>
              {value}
            </Text>
          </Row>
        ))}
      </div>
    </>
  );
}
