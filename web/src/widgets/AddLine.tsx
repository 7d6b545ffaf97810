import { Button } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";

/** The button at the foot of a list of fields. */
export function AddLine({ noun, onClick }: { noun: string; onClick: () => void }) {
  return (
    <Button variant="subtle" size="compact-sm" mr="auto" leftSection={<IconPlus size={14} />} onClick={onClick}>
      Add {noun}
    </Button>
  );
}
