import { Box, Group, Kbd, Text } from "@mantine/core";
import { DialogFrame } from "../dialogs/DialogFrame";
import { formatChord } from "./Keys";
import { actionSections } from "./registry";

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <DialogFrame title="Keyboard shortcuts" width={1180} onClose={() => onClose()}>
      <Box tabIndex={-1} data-autofocus style={{ columns: "240px", columnGap: 36, outline: "none" }}>
        {actionSections().map(([heading, actions]) => (
          <Box key={heading} pb="sm" style={{ breakInside: "avoid" }}>
            <Text size="xs" fw={600} c="var(--accent)" mb={4}>
              {heading}
            </Text>
            {actions.map(
              ({ label, keys }) =>
                keys?.[0] && (
                  <Group key={label} justify="space-between" gap="xs" wrap="nowrap" h={27}>
                    <Text fz={13}>{label}</Text>
                    <Kbd size="xs" ff="inherit" fz={11} fw={500} miw={22} ta="center">
                      {formatChord(keys[0])}
                    </Kbd>
                  </Group>
                ),
            )}
          </Box>
        ))}
      </Box>
    </DialogFrame>
  );
}
