import { Button } from "@mantine/core";
import { IconList } from "@tabler/icons-react";
import { api, body } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import { revisionOf, useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { openDialog } from "../shell/navigation";
import { ConnectionForm, type ConnectionSettings, isComplete } from "./ConnectionForm";
import { endAt, loadEnd } from "./ends";

async function load(id: string) {
  const entity = await body(api.GET("/connections/{id}", { params: { path: { id } } }));
  const { parentGroupId, source, destination } = entity.component;
  // A connection cannot change its source, so a group offers other ports only as the destination.
  const from = await endAt(source);
  const to = await (destination.type === "INPUT_PORT"
    ? loadEnd(destination.groupId, "PROCESS_GROUP", parentGroupId, "destination")
    : endAt(destination));
  return { entity, from, to };
}

export default function ConnectionDialog({ id, onClose }: DialogProps) {
  const { entity, from, to } = useSubject(["connection", id], () => load(id));
  const draft = useDraft<ConnectionSettings>(entity.component);
  const submit = useSubmit(
    () =>
      api.PUT("/connections/{id}", {
        params: { path: { id } },
        body: { revision: revisionOf(entity), component: { id, ...draft.changes } },
      }),
    onClose,
  );
  return (
    <DialogFrame
      title="Connection"
      width={720}
      dirty={draft.dirty}
      onClose={onClose}
      submit={{ ...submit, disabled: !isComplete(draft.values) }}
      footer={
        <Button
          variant="subtle"
          leftSection={<IconList size={16} />}
          disabled={draft.dirty}
          onClick={() => openDialog({ kind: "queue", id })}
        >
          Browse the queue
        </Button>
      }
    >
      <ConnectionForm from={from} to={to} draft={draft} />
    </DialogFrame>
  );
}
