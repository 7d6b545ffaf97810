import { Badge } from "@mantine/core";

const COLOURS: Record<string, string> = { running: "green", enabled: "green", invalid: "orange" };

/** The run state of a processor, port or service. */
export function StateBadge({ state, invalid }: { state: string; invalid?: boolean }) {
  const shown = invalid && state !== "RUNNING" ? "invalid" : state.toLowerCase();
  return (
    <Badge variant="light" color={COLOURS[shown] ?? "gray"} tt="capitalize" fw={600} flex="none">
      {shown}
    </Badge>
  );
}
