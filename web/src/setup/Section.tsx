import { Badge, Group, Paper, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  hint: string;
  /** One for each thing. Without any, the section does not show. */
  rows: ReactNode[];
  action?: ReactNode;
  /** The things are to be looked over, and do not keep the flow from running. */
  optional?: boolean;
}

export function Section({ title, hint, rows, action, optional }: Props) {
  if (rows.length === 0) return null;
  return (
    <section aria-label={title} style={{ marginBottom: 24 }}>
      <Group gap="xs" mb={6} wrap="nowrap" mih={30}>
        <Title order={3} size="sm" flex="none">
          {title}
        </Title>
        <Badge variant="light" color={optional ? "gray" : "orange"} flex="none">
          {rows.length}
        </Badge>
        <Text size="xs" c="dimmed" flex={1}>
          {hint}
        </Text>
        {action}
      </Group>
      <Paper withBorder px="md">
        {rows}
      </Paper>
    </section>
  );
}
