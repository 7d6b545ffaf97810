import { Anchor, Button, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Schema } from "../api/client";
import { terminate } from "../canvas/edits/operate";
import { useChange } from "../dialogs/useChange";
import { formatBytes, formatCount } from "../live/format";
import { Gauge } from "../live/Gauge";
import { linkTo, openDialog } from "../shell/navigation";
import { formatAge } from "../widgets/words";
import classes from "./diagnostics.module.css";

export type Diagnostics = Schema<"SystemDiagnosticsSnapshotDTO">;

function List({ columns, children }: { columns: string[]; children: ReactNode }) {
  return (
    <Table className={classes.list} horizontalSpacing={0} verticalSpacing={6}>
      <Table.Thead>
        <Table.Tr>
          {columns.map((column) => (
            <Table.Th key={column}>{column}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>{children}</Table.Tbody>
    </Table>
  );
}

const Nothing = ({ children }: { children: string }) => (
  <Text size="sm" c="dimmed">
    {children}
  </Text>
);

/** What stands on a canvas is a link to its place. */
function Name({ id, groupId, name }: { id: string; groupId?: string | null; name: string }) {
  if (!groupId) return name;
  return (
    <Anchor size="sm" href={linkTo(groupId, id)}>
      {name}
    </Anchor>
  );
}

export function Repositories({ of }: { of: Diagnostics }) {
  const repositories = [
    ["FlowFiles", [of.flowFileRepositoryStorageUsage]],
    ["Content", of.contentRepositoryStorageUsage],
    ["Provenance", of.provenanceRepositoryStorageUsage],
  ] as const;
  return (
    <List columns={["Repository", "Takes", "Its disk, in use", "Free"]}>
      {repositories.flatMap(([name, usages]) =>
        usages.map(({ identifier, repositoryBytes, usedSpaceBytes, totalSpaceBytes, freeSpaceBytes }) => (
          <Table.Tr key={`${name} ${identifier}`}>
            <Table.Td>{name}</Table.Td>
            <Table.Td>{formatBytes(repositoryBytes)}</Table.Td>
            <Table.Td w="50%">
              <div className={classes.disk}>
                <Gauge percent={(100 * usedSpaceBytes) / totalSpaceBytes} />
                {formatBytes(usedSpaceBytes)} of {formatBytes(totalSpaceBytes)}
              </div>
            </Table.Td>
            <Table.Td>{formatBytes(freeSpaceBytes)}</Table.Td>
          </Table.Tr>
        )),
      )}
    </List>
  );
}

export function LargestQueues({ of: { largestQueues } }: { of: Diagnostics }) {
  if (largestQueues.length === 0) return <Nothing>Every queue is empty.</Nothing>;
  return (
    <List columns={["Queue", "FlowFiles", "Size", ""]}>
      {largestQueues.map(({ id, groupId, name, flowFilesQueued, bytesQueued }) => (
        <Table.Tr key={id}>
          <Table.Td>
            <Name id={id} groupId={groupId} name={name} />
          </Table.Td>
          <Table.Td>{formatCount(flowFilesQueued)}</Table.Td>
          <Table.Td>{formatBytes(bytesQueued)}</Table.Td>
          <Table.Td>
            <Button variant="default" size="compact-xs" onClick={() => openDialog({ kind: "queue", id })}>
              List
            </Button>
          </Table.Td>
        </Table.Tr>
      ))}
    </List>
  );
}

export function StuckTasks({ of: { stuckTasks } }: { of: Diagnostics }) {
  const { mutate } = useChange(terminate);
  if (stuckTasks.length === 0) return <Nothing>No task has been at work for unusually long.</Nothing>;
  return (
    <List columns={["Component", "At work for", ""]}>
      {stuckTasks.map(({ id, groupId, name, type, runningMillis, stopping }, index) => (
        <Table.Tr key={index}>
          <Table.Td>
            <Name id={id} groupId={groupId} name={name} />
            <Text size="xs" c="dimmed">
              {type}
              {stopping && ", stopping"}
            </Text>
          </Table.Td>
          <Table.Td>{formatAge(runningMillis)}</Table.Td>
          <Table.Td>
            {groupId && (
              <Button variant="default" size="compact-xs" onClick={() => mutate({ id })}>
                Terminate
              </Button>
            )}
          </Table.Td>
        </Table.Tr>
      ))}
    </List>
  );
}
