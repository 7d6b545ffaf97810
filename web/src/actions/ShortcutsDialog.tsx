import { Box, Group, Kbd, Modal, Text } from "@mantine/core";
import { formatChord } from "./Keys";
import { actionSections } from "./registry";

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Modal opened title="Keyboard shortcuts" size={1040} returnFocus={false} onClose={() => onClose()}>
      <Box style={{ columns: "280px", columnGap: 40 }}>
        {actionSections().map(([heading, actions]) => (
          <Box key={heading} pb="md" style={{ breakInside: "avoid" }}>
            <Text size="xs" fw={600} c="dimmed" mb={4}>
              {heading}
            </Text>
            {actions.map(
              ({ label, keys }) =>
                keys?.[0] && (
                  <Group key={label} justify="space-between" wrap="nowrap" h={27}>
                    <Text size="sm">{label}</Text>
                    <Kbd size="xs" ff="inherit" fz={11}>
                      {formatChord(keys[0])}
                    </Kbd>
                  </Group>
                ),
            )}
          </Box>
        ))}
      </Box>
    </Modal>
  );
}
