import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** A sentence above a list, with the tools that work on all of it. */
export function ListIntro({ text, children }: { text: ReactNode; children?: ReactNode }) {
  return (
    <Group gap="xs" mb="xs" wrap="nowrap" align="flex-start" justify="space-between">
      <Text size="sm" c="dimmed" flex={1} py={4} mr="sm">
        {text}
      </Text>
      {children}
    </Group>
  );
}
