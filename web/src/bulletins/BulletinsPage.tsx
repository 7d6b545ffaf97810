import { Anchor, Badge, Table, Text, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { useLive } from "../live/store";
import { Page } from "../shell/Page";
import { levelColor } from "./levels";

export function BulletinsPage() {
  const [filter, setFilter] = useState("");
  const bulletins = useLive((live) => live.bulletins)
    .filter(({ level, sourceName, message }) =>
      `${level} ${sourceName} ${message}`.toLowerCase().includes(filter.toLowerCase()),
    )
    .reverse();
  return (
    <Page
      title="Bulletins"
      description="What components have reported in the last five minutes, newest first."
      actions={
        <TextInput
          aria-label="Filter"
          placeholder="Filter"
          leftSection={<IconSearch size={15} />}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      }
    >
      <Table layout="fixed" verticalSpacing="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={120}>Time</Table.Th>
            <Table.Th w={110}>Level</Table.Th>
            <Table.Th w={240}>Source</Table.Th>
            <Table.Th>Message</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ verticalAlign: "top", overflowWrap: "anywhere" }}>
          {bulletins.map(({ id, time, level, groupId, sourceId, sourceName, message }) => (
            <Table.Tr key={id}>
              <Table.Td>{new Date(time).toLocaleTimeString()}</Table.Td>
              <Table.Td>
                <Badge variant="light" color={levelColor(level)}>
                  {level}
                </Badge>
              </Table.Td>
              <Table.Td>
                <Anchor
                  size="sm"
                  renderRoot={(props) => (
                    <Link
                      {...props}
                      to="/groups/$groupId"
                      params={{ groupId: groupId || "root" }}
                      search={{ select: sourceId }}
                    />
                  )}
                >
                  {sourceName}
                </Anchor>
              </Table.Td>
              <Table.Td style={{ whiteSpace: "pre-wrap" }}>{message}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {bulletins.length === 0 && (
        <Text c="dimmed" size="sm" ta="center" py="xl">
          {filter ? "No bulletin matches." : "All is quiet."}
        </Text>
      )}
    </Page>
  );
}
