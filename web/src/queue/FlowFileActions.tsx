import { Button, Group } from "@mantine/core";
import { IconArrowMoveRight, IconDownload, IconPencil, IconTrash } from "@tabler/icons-react";
import { useState } from "react";
import { DialogBoundary } from "../dialogs/DialogBoundary";
import { useChange } from "../dialogs/useChange";
import { confirm } from "../overlay/prompts";
import { EditDialog } from "./EditDialog";
import { type FlowFile, queued } from "./flowFiles";
import { MoveDialog } from "./MoveDialog";

const LOOK = { variant: "default", size: "xs" } as const;

export function FlowFileActions({ queueId, file, onGone }: { queueId: string; file: FlowFile; onGone: () => void }) {
  const calls = queued(queueId, file.uuid);
  const [dialog, setDialog] = useState<"edit" | "move">();
  const drop = useChange(async () => {
    if (!(await confirm(`Drop ${file.filename}?`, "Drop", "The FlowFile is deleted. Undo cannot bring it back.")))
      return;
    await calls.drop();
    onGone();
  });
  const close = () => setDialog(undefined);
  return (
    <Group gap={6} wrap="nowrap" flex="none">
      <Button {...LOOK} component="a" href={calls.downloadUrl} download leftSection={<IconDownload size={14} />}>
        Download
      </Button>
      <Button {...LOOK} leftSection={<IconPencil size={14} />} onClick={() => setDialog("edit")}>
        Edit and retry
      </Button>
      <Button {...LOOK} leftSection={<IconArrowMoveRight size={14} />} onClick={() => setDialog("move")}>
        Move
      </Button>
      <Button {...LOOK} leftSection={<IconTrash size={14} />} onClick={() => drop.mutate()}>
        Drop
      </Button>
      {dialog && (
        <DialogBoundary onClose={close}>
          {dialog === "edit" ? (
            <EditDialog queueId={queueId} file={file} onDone={onGone} onClose={close} />
          ) : (
            <MoveDialog queueId={queueId} uuid={file.uuid} onDone={onGone} onClose={close} />
          )}
        </DialogBoundary>
      )}
    </Group>
  );
}
