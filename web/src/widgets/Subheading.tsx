import { Box, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

/** Begins a further set of rows in a form. */
export function Subheading({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <Box mt="lg" mb={2}>
      <Title order={3} size="h5">
        {title}
      </Title>
      <Text size="xs" c="dimmed">
        {children}
      </Text>
    </Box>
  );
}
