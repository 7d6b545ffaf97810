import { Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { ask } from "./ask";
import { FormDialog } from "./FormDialog";

interface NameQuestion {
  title: string;
  verb: string;
  initial?: string;
}

function NameDialog({ initial = "", answer, ...words }: NameQuestion & { answer: (name?: string) => void }) {
  const [name, setName] = useState(initial);
  return (
    <FormDialog {...words} onSubmit={() => answer(name.trim())} onCancel={answer}>
      <TextInput
        label="Name"
        required
        withAsterisk={false}
        autoFocus
        data-autofocus
        value={name}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setName(event.target.value)}
      />
    </FormDialog>
  );
}

export function askName(question: NameQuestion): Promise<string | undefined> {
  return ask((answer) => <NameDialog {...question} answer={answer} />);
}

/** For what undo cannot bring back. */
export function confirm(title: string, verb: string, consequence: string): Promise<true | undefined> {
  return ask<true>((answer) => (
    <FormDialog title={title} verb={verb} isDestructive onSubmit={() => answer(true)} onCancel={answer}>
      <Text size="sm">{consequence}</Text>
    </FormDialog>
  ));
}
