import { Box, Container, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface PageProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of every page but the canvas. */
export function Page({ title, description, actions, children }: PageProps) {
  return (
    <Box h="100%" style={{ overflow: "auto" }}>
      <Container size="xl" py="xl" px="xl">
        <Group justify="space-between" align="flex-start" wrap="nowrap" mb="lg">
          <div>
            <Title order={1} size="h3">
              {title}
            </Title>
            <Text component="div" c="dimmed" size="sm" mt={4}>
              {description}
            </Text>
          </div>
          <Group gap="xs" wrap="nowrap">
            {actions}
          </Group>
        </Group>
        {children}
      </Container>
    </Box>
  );
}
