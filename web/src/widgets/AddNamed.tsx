import { Button, Checkbox, Group, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useState } from "react";

interface Props {
  /** What is added, such as "property". */
  noun: string;
  nameLabel: string;
  taken: string[];
  offersSensitive: boolean;
  onAdd: (name: string, sensitive: boolean) => void;
}

/** Asks for the name of a new property or parameter. */
export function AddNamed({ noun, nameLabel, taken, offersSensitive, onAdd }: Props) {
  const [typed, setTyped] = useState("");
  const [sensitive, setSensitive] = useState(false);
  const name = typed.trim();
  const isTaken = taken.includes(name);
  const add = () => {
    if (!name || isTaken) return;
    onAdd(name, sensitive);
    setTyped("");
    setSensitive(false);
  };
  return (
    <Group gap="sm" mt="sm" align="flex-start">
      <TextInput
        w={260}
        aria-label={`Name of the new ${noun}`}
        placeholder={nameLabel}
        value={typed}
        error={isTaken && `There is a ${noun} of this name.`}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          add();
        }}
      />
      {offersSensitive && (
        <Checkbox
          mt={8}
          label="Sensitive"
          checked={sensitive}
          onChange={(event) => setSensitive(event.target.checked)}
        />
      )}
      <Button variant="default" leftSection={<IconPlus size={16} />} disabled={!name || isTaken} onClick={add}>
        Add {noun}
      </Button>
    </Group>
  );
}
