import { Stack, Text } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";

/** Fills the place of a list that has nothing in it. */
export function Empty({ icon: Picture, title, children }: { icon: Icon; title: string; children?: ReactNode }) {
  return (
    <Stack align="center" justify="center" gap={4} py={48} px="md" flex={1} ta="center">
      <Picture size={36} stroke={1.25} color="var(--ink-soft)" />
      <Text fw={500}>{title}</Text>
      <Text size="sm" c="dimmed" maw={420} style={{ textWrap: "balance" }}>
        {children}
      </Text>
    </Stack>
  );
}
