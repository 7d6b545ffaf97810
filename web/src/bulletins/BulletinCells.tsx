import { Anchor, Badge, Button, Group, Table, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconCheck } from "@tabler/icons-react";
import type { Schema } from "../api/client";
import { formatCount } from "../live/format";
import { linkToEvents } from "../provenance/links";
import { ComponentLink } from "../services/ComponentLink";
import { levelColor } from "./levels";
import { when } from "./when";

export type StoredBulletin = Schema<"StoredBulletinDTO">;

function Source({ sourceId, sourceName, sourceKind, groupIds }: StoredBulletin) {
  if (!sourceKind) return <Text size="sm">{sourceName} (deleted)</Text>;
  const kind = ({ ON_CANVAS: "processor", CONTROLLER_SERVICE: "service", REPORTING_TASK: "reporting-task" } as const)[
    sourceKind
  ];
  return <ComponentLink id={sourceId} name={sourceName} groupId={groupIds[0]} kind={kind} />;
}

function Example({ example, dated }: { example: Schema<"BulletinExampleDTO">; dated: boolean }) {
  const { time, message, flowFileUuid } = example;
  return (
    <Group wrap="nowrap" align="baseline" gap="sm" mb={2}>
      {dated && (
        <Text size="xs" c="dimmed" flex="none">
          {when(time)}
        </Text>
      )}
      <Text size="sm" flex={1} lineClamp={dated ? undefined : 4} style={{ whiteSpace: "pre-wrap" }}>
        {message}
      </Text>
      {flowFileUuid && (
        <Anchor size="sm" flex="none" href={linkToEvents({ uuid: flowFileUuid })} title={flowFileUuid}>
          FlowFile
        </Anchor>
      )}
    </Group>
  );
}

interface Props {
  bulletin: StoredBulletin;
  /** What is searched for, so that the example which has it shows first. */
  sought: string;
  startsOpen: boolean;
  onAcknowledge: () => void;
}

export function BulletinCells({ bulletin, sought, startsOpen, onAcknowledge }: Props) {
  const { time, firstTime, level, count, mixed, examples, groupNames, acknowledgedBy, acknowledgedTime } = bulletin;
  const [isOpen, { toggle }] = useDisclosure(startsOpen);
  const found = examples.filter((one) => `${one.message} ${one.flowFileUuid}`.toLowerCase().includes(sought));
  const shown = isOpen ? examples : [...found, ...examples].slice(0, 1);
  const hasMore = examples.length > 1 || bulletin.message.length > 200 || bulletin.message.includes("\n");
  return (
    <>
      <Table.Td w={175} valign="top">
        {when(time)}
        {when(firstTime) !== when(time) && (
          <Text size="xs" c="dimmed">
            since {when(firstTime)}
          </Text>
        )}
      </Table.Td>
      <Table.Td w={115} valign="top">
        <Badge variant="light" color={acknowledgedBy ? "gray" : levelColor(level)}>
          {level}
        </Badge>
      </Table.Td>
      <Table.Td w={200} valign="top">
        <Source {...bulletin} />
        <Text size="xs" c="dimmed">
          {groupNames.slice(1).join(" / ")}
        </Text>
      </Table.Td>
      <Table.Td valign="top">
        {mixed && count > 1 && (
          <Text size="xs" c="dimmed">
            Various messages, too many to keep apart
          </Text>
        )}
        {shown.map((example, place) => (
          <Example key={place} example={example} dated={isOpen} />
        ))}
        {hasMore && (
          <Anchor component="button" size="xs" aria-expanded={isOpen} onClick={toggle}>
            {isOpen ? "Show less" : examples.length > 1 ? `Show ${examples.length} examples` : "Show all"}
          </Anchor>
        )}
      </Table.Td>
      <Table.Td w={90} valign="top" fw={count > 1 ? 600 : undefined} title={String(count)}>
        {formatCount(count)}
      </Table.Td>
      <Table.Td w={160} valign="top" ta="right">
        {acknowledgedTime ? (
          <Text size="xs" c="dimmed">
            Acknowledged by {acknowledgedBy}, {when(acknowledgedTime)}
          </Text>
        ) : (
          <Button size="compact-xs" variant="default" leftSection={<IconCheck size={14} />} onClick={onAcknowledge}>
            Acknowledge
          </Button>
        )}
      </Table.Td>
    </>
  );
}
