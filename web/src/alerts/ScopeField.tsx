import { Button, Group, Text } from "@mantine/core";
import { useState } from "react";
import { ask } from "../overlay/ask";
import { Picker } from "../overlay/Picker";
import { useFlowSearch } from "../shell/useFlowSearch";

export interface Scope {
  id: string;
  name: string;
}

function ScopePicker({ kinds, answer }: { kinds: string; answer: (scope?: Scope) => void }) {
  const [query, setQuery] = useState("");
  const choices = useFlowSearch(query).map((found) => ({ ...found, value: { id: found.id, name: found.label } }));
  const placeholder = `Type the name of ${kinds}`;
  return <Picker title="What to watch" {...{ placeholder, query, choices, answer }} onQuery={setQuery} />;
}

interface Props {
  /** What can be chosen, in words. */
  kinds: string;
  value?: Scope;
  onChange: (scope?: Scope) => void;
}

export function ScopeField({ kinds, value, onChange }: Props) {
  const choose = async () =>
    onChange((await ask<Scope>((answer) => <ScopePicker kinds={kinds} answer={answer} />)) ?? value);
  return (
    <Group gap="xs" wrap="nowrap">
      <Text size="sm" flex={1} style={{ overflowWrap: "anywhere" }}>
        {value?.name ?? "The whole flow"}
      </Text>
      {value && (
        <Button variant="subtle" onClick={() => onChange()}>
          Watch all
        </Button>
      )}
      <Button variant="default" onClick={choose}>
        Choose…
      </Button>
    </Group>
  );
}
