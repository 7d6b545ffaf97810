import { Group, Text } from "@mantine/core";
import logo from "./logo.svg";

export function Logo({ size }: { size: number }) {
  return (
    <Group gap={size / 3} wrap="nowrap">
      <img src={logo} alt="" width={size} height={size} />
      <Text span fw={650} fz={size * 0.62} lts="-0.02em">
        Millrace
      </Text>
    </Group>
  );
}
