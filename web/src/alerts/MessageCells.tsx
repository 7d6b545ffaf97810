import { Badge, Stack, Table, Text } from "@mantine/core";
import type { Schema } from "../api/client";
import { when } from "../bulletins/when";
import { AlertView } from "./AlertView";
import { DeliveryView } from "./DeliveryView";

const COLOURS: Record<string, string> = { ALERT: "red", RECOVERY: "green" };

export function MessageCells({ time, kind, subject, alerts, omitted, deliveries }: Schema<"AlertMessageDTO">) {
  return (
    <>
      <Table.Td w={240} valign="top">
        <Badge variant="light" color={COLOURS[kind] ?? "gray"} mr="xs">
          {kind}
        </Badge>
        {when(time)}
      </Table.Td>
      <Table.Td valign="top">
        <Stack gap={4}>
          <Text size="sm">{subject}</Text>
          {alerts.map((alert) => (
            <AlertView key={alert.source} alert={alert} />
          ))}
          {omitted > 0 && <Text size="xs" c="dimmed">{`And ${omitted} more`}</Text>}
        </Stack>
      </Table.Td>
      <Table.Td w={380} valign="top" colSpan={2}>
        {deliveries.map((delivery) => (
          <DeliveryView key={delivery.channelId} delivery={delivery} named />
        ))}
      </Table.Td>
    </>
  );
}
