import { Button, CopyButton, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { api, body } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import { useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { Choice } from "../widgets/Choice";

const LIVES = [
  ...["7", "30", "90", "365"].map((days) => ({ value: days, label: `After ${days} days` })),
  { value: "never", label: "Never" },
];

function TokenShown({ token, onClose }: { token: string; onClose: () => void }) {
  const copy = (
    <CopyButton value={token}>
      {({ copy, copied }) => <Button onClick={copy}>{copied ? "Copied" : "Copy"}</Button>}
    </CopyButton>
  );
  return (
    <DialogFrame title="Your new token" width={700} onClose={onClose} footer={copy}>
      <Text size="sm">Copy it now: it is never shown again. Whoever has it can do all that you can.</Text>
      <TextInput
        aria-label="Token"
        readOnly
        data-autofocus
        value={token}
        styles={{ input: { font: "13px var(--mantine-font-family-monospace)" } }}
        onFocus={(event) => event.target.select()}
      />
    </DialogFrame>
  );
}

export function NewTokenDialog({ onClose }: { onClose: () => void }) {
  const { values, set, text } = useDraft({ name: "", life: "90" });
  const [token, setToken] = useState<string | null>();
  const request = { name: values.name.trim(), days: Number(values.life) || undefined };
  const submit = useSubmit(
    () => body(api.POST("/access/api-tokens", { body: request })),
    (created) => setToken(created.token),
  );
  if (token) return <TokenShown token={token} onClose={onClose} />;
  return (
    <DialogFrame
      title="New API token"
      onClose={onClose}
      submit={{ ...submit, label: "Create", disabled: !request.name }}
    >
      <TextInput label="Name" placeholder="What will use it" data-autofocus {...text("name")} />
      <Choice label="Expires" options={LIVES} value={values.life} onChange={(life) => set({ life })} />
    </DialogFrame>
  );
}
