import { Badge } from "@mantine/core";

/** By what happened: data came in, went out, changed, multiplied or ended. */
const FAMILIES = {
  green: ["CREATE", "RECEIVE", "FETCH"],
  blue: ["SEND", "REMOTE_INVOCATION"],
  race: ["CONTENT_MODIFIED", "ATTRIBUTES_MODIFIED"],
  grape: ["FORK", "JOIN", "CLONE"],
  orange: ["REPLAY", "EXPIRE"],
};

export function EventBadge({ type }: { type: string }) {
  const [colour] = Object.entries(FAMILIES).find(([, types]) => types.includes(type)) ?? ["gray"];
  return (
    <Badge variant="light" size="sm" radius="sm" color={colour} fw={600} flex="none" style={{ cursor: "inherit" }}>
      {type}
    </Badge>
  );
}
