import { Box, Container, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Shell.module.css";

interface PageProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** It takes the whole window, and its content, a column, does its own scrolling. */
  fills?: boolean;
  children: ReactNode;
}

/** The frame of every page but the canvas. */
export function Page({ title, description, actions, fills, children }: PageProps) {
  return (
    <Box h="100%" style={{ overflow: "auto" }}>
      <title>{`${title} · Millrace`}</title>
      <Container size="xl" p="xl" fluid={fills} className={fills ? classes.filled : undefined}>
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
