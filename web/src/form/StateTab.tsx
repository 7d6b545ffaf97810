import { Button } from "@mantine/core";
import { IconDatabaseOff } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useChange } from "../dialogs/useChange";
import { formatCount } from "../live/format";
import { confirm } from "../overlay/prompts";
import { Empty } from "../widgets/Empty";
import { ListIntro } from "../widgets/ListIntro";
import { Pending } from "../widgets/Pending";
import { ValuesTable } from "../widgets/ValuesTable";
import { clearState, isActive, loadState } from "./component";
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
  const isRunning = isActive(component);
  const sentences = [
    "What it remembers between runs.",
    data.state.length < data.totalEntryCount &&
      `The first ${data.state.length} of ${formatCount(data.totalEntryCount)} entries show.`,
    isRunning && "Stop it to clear this.",
  ];
  return (
    <>
      <ListIntro text={sentences.filter(Boolean).join(" ")}>
        <Button variant="default" size="xs" disabled={isRunning} onClick={() => clear.mutate()}>
          Clear state
        </Button>
      </ListIntro>
      <ValuesTable label="State" rows={data.state.map(({ key, value }) => ({ name: key, value }))} />
    </>
  );
}
