import { Button, Group, Modal, Stack } from "@mantine/core";
import type { ReactNode } from "react";

interface FormDialogProps {
  title: string;
  verb: string;
  isDestructive?: boolean;
  onSubmit: () => void;
  onCancel: () => void;
  children: ReactNode;
}

export function FormDialog({ title, verb, isDestructive, onSubmit, onCancel, children }: FormDialogProps) {
  return (
    <Modal opened title={title} yOffset="18vh" returnFocus={false} onClose={() => onCancel()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <Stack>
          {children}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={() => onCancel()}>
              Cancel
            </Button>
            <Button type="submit" color={isDestructive ? "red" : undefined}>
              {verb}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
