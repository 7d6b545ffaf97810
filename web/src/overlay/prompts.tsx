import { Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { DialogFrame } from "../dialogs/DialogFrame";
import { ask } from "./ask";

interface NameQuestion {
  title: string;
  verb: string;
  initial?: string;
}

function NameDialog({ title, verb, initial = "", answer }: NameQuestion & { answer: (name?: string) => void }) {
  const [name, setName] = useState(initial);
  return (
    <DialogFrame
      title={title}
      width={420}
      submit={{ label: verb, disabled: !name.trim(), run: () => answer(name.trim()) }}
      onClose={() => answer()}
    >
      <TextInput
        label="Name"
        autoFocus
        data-autofocus
        value={name}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setName(event.target.value)}
      />
    </DialogFrame>
  );
}

export function askName(question: NameQuestion): Promise<string | undefined> {
  return ask((answer) => <NameDialog {...question} answer={answer} />);
}

/** For what undo cannot bring back. */
export function confirm(title: string, verb: string, consequence: string): Promise<true | undefined> {
  return ask<true>((answer) => (
    <DialogFrame
      title={title}
      width={420}
      submit={{ label: verb, danger: true, run: () => answer(true) }}
      onClose={() => answer()}
    >
      <Text size="sm">{consequence}</Text>
    </DialogFrame>
  ));
}
