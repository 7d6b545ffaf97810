import { Button, Group, Text } from "@mantine/core";
import { IconDatabaseOff } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { ValuesTable } from "../content/ValuesTable";
import { Empty } from "../dialogs/Empty";
import { Pending } from "../dialogs/Pending";
import { useChange } from "../dialogs/useChange";
import { formatCount } from "../live/format";
import { confirm } from "../overlay/prompts";
import { clearState, loadState } from "./component";
import type { ComponentForm } from "./useComponentForm";

const REFRESH_MS = 2000;

export function StateTab({ form: { component } }: { form: ComponentForm }) {
  const { data, error } = useQuery({
    queryKey: ["state", component.id],
    queryFn: () => loadState(component),
    refetchInterval: REFRESH_MS,
  });
  const clear = useChange(async () => {
    const consequence = "It starts afresh, and may take in the same data again. Undo cannot bring the state back.";
    if (await confirm("Clear the state?", "Clear", consequence)) await clearState(component);
  });
  if (!data) return <Pending error={error} />;
  if (data.totalEntryCount === 0) {
    return (
      <Empty icon={IconDatabaseOff} title="No state is stored">
        What it remembers between runs shows here.
      </Empty>
    );
  }
  const isRunning = ["RUNNING", "ENABLED"].includes(component.state);
  return (
    <>
      <Group justify="space-between" mb="sm">
        <Text size="sm" c="dimmed">
          What it remembers between runs.
          {data.state.length < data.totalEntryCount &&
            ` The first ${data.state.length} of ${formatCount(data.totalEntryCount)} entries show.`}
          {isRunning && " Stop it to clear this."}
        </Text>
        <Button variant="default" size="xs" disabled={isRunning} onClick={() => clear.mutate()}>
          Clear state
        </Button>
      </Group>
      <ValuesTable label="State" rows={data.state.map(({ key, value }) => ({ name: key, value }))} />
    </>
  );
}
