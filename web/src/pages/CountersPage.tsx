import { Table } from "@mantine/core";
import { IconRestore, IconSum } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { useChange } from "../dialogs/useChange";
import { confirm } from "../overlay/prompts";
import { Page } from "../shell/Page";
import { Empty } from "../widgets/Empty";
import { IconButton } from "../widgets/IconButton";
import { ListTable } from "../widgets/ListTable";

const REFRESH_MS = 2000;

export function CountersPage() {
  const counters = useQuery({
    queryKey: ["counters"],
    queryFn: async () => (await body(api.GET("/counters"))).counters.aggregateSnapshot.counters,
    refetchInterval: REFRESH_MS,
  });
  const reset = useChange(async ({ id, name }: { id: string; name: string }) => {
    if (!(await confirm(`Reset ${name}?`, "Reset", "It counts from 0 again."))) return;
    await api.PUT("/counters/{id}", { params: { path: { id } } });
  });
  return (
    <Page title="Counters" description="Totals that processors keep by name.">
      <ListTable
        label="Counters"
        query={counters}
        columns={["Name", "Counted by", "Value"]}
        row={(counter) => (
          <>
            <Table.Td fw={500}>{counter.name}</Table.Td>
            <Table.Td>{counter.context}</Table.Td>
            <Table.Td style={{ fontVariantNumeric: "tabular-nums" }}>{counter.value}</Table.Td>
            <Table.Td ta="right">
              <IconButton label={`Reset ${counter.name}`} icon={IconRestore} onClick={() => reset.mutate(counter)} />
            </Table.Td>
          </>
        )}
        empty={
          <Empty icon={IconSum} title="Nothing has been counted yet">
            Add an UpdateCounter to a flow to count the FlowFiles that pass it.
          </Empty>
        }
      />
    </Page>
  );
}
