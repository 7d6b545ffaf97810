import { Text } from "@mantine/core";
import type { Schema } from "../api/client";
import { when } from "../bulletins/when";
import { sentence } from "../widgets/words";

export function DeliveryView({ delivery, named }: { delivery: Schema<"DeliveryDTO">; named?: boolean }) {
  const { channelName, tried, error, nextTry } = delivery;
  const failure = nextTry ? `Trying again at ${when(nextTry)}` : "Not delivered";
  const outcome = tried ? `Delivered at ${when(tried)}` : "Waiting";
  return (
    <div>
      <Text size="sm" c={error ? "var(--bad)" : undefined}>
        {named && `${channelName}: `}
        {error ? failure : outcome}
      </Text>
      <Text size="xs" c="dimmed">
        {error && sentence(error)}
      </Text>
    </div>
  );
}
