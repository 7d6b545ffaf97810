import { Button, Group, Text } from "@mantine/core";
import { useState } from "react";
import { AddNamed } from "../widgets/AddNamed";
import { Help } from "../widgets/Help";
import { ListIntro } from "../widgets/ListIntro";
import { Pager } from "../widgets/Pager";
import { Row } from "../widgets/Row";
import { Subheading } from "../widgets/Subheading";
import { useSearch } from "../widgets/useSearch";
import { ParameterRow } from "./ParameterRow";
import type { ParameterDraft } from "./useParameterDraft";

/** Each field is an editor, and hundreds of those make typing slow. */
const PAGE = 40;

export function ParametersTab({ contextId, draft }: { contextId: string; draft: ParameterDraft }) {
  const search = useSearch("Find a parameter", draft.parameters.length + draft.inherited.length);
  const [chosenPage, setPage] = useState(1);
  const [justAdded, setJustAdded] = useState<string>();
  const matches = ({ name }: { name: string }) => name === justAdded || search.matches(name);
  const add = (name: string, sensitive: boolean, value: string | null = null) => {
    draft.put({ name, sensitive, value, description: "" });
    setJustAdded(name);
    setPage(Infinity);
  };
  const own = draft.parameters.filter(matches);
  const pages = Math.ceil(own.length / PAGE);
  const page = Math.min(chosenPage, pages);
  const inherited = draft.inherited.filter(matches);

  return (
    <>
      <ListIntro
        text={
          <Help text="A property uses a parameter as `#{name}`. Running components take up a new value when you apply it." />
        }
      >
        {search.input}
      </ListIntro>
      <div>
        {own.slice((page - 1) * PAGE, page * PAGE).map((parameter) => (
          <ParameterRow
            key={parameter.name}
            contextId={contextId}
            parameter={parameter}
            draft={draft}
            autoFocus={parameter.name === justAdded}
          />
        ))}
      </div>
      <Group>
        <Pager noun="Page" total={pages} value={page} onChange={setPage} />
      </Group>
      <AddNamed
        noun="parameter"
        nameLabel="Name"
        taken={draft.parameters.map(({ name }) => name)}
        offersSensitive
        onAdd={add}
      />
      {inherited.length > 0 && <Subheading title="Inherited" />}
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
