import { Anchor, Badge, Group, Table, Text } from "@mantine/core";
import { IconTrash } from "@tabler/icons-react";
import { api } from "../api/client";
import { when } from "../bulletins/when";
import { useChange } from "../dialogs/useChange";
import { confirm } from "../overlay/prompts";
import type { Service } from "../services/services";
import { IconButton } from "../widgets/IconButton";
import { plural } from "../widgets/words";
import { RULE_KINDS } from "./kinds";
import { MuteMenu } from "./MuteMenu";
import type { RuleEntity } from "./queries";

interface Props {
  entity: RuleEntity;
  channels: Service[];
  onEdit: () => void;
}

export function RuleCells({ entity: { id, rule, scopeName, mutedUntil, problem, alerts }, channels, onEdit }: Props) {
  const remove = useChange(async () => {
    if (!(await confirm(`Delete ${rule.name}?`, "Delete", "Nobody is told of what it watches from now on."))) return;
    await api.DELETE("/alerts/rules/{id}", { params: { path: { id } } });
  });
  const watches = [
    RULE_KINDS[rule.kind].summary(rule.threshold),
    rule.warnings && "and warnings",
    rule.containing && `with “${rule.containing}”`,
    scopeName && `in ${scopeName}`,
  ];
  const own = channels.filter((channel) => rule.channels.includes(channel.id));
  return (
    <>
      <Table.Td w={240}>
        <Anchor component="button" size="sm" fw={500} ta="left" onClick={onEdit}>
          {rule.name}
        </Anchor>
        <Text size="xs" c="var(--warn)">
          {problem}
        </Text>
      </Table.Td>
      <Table.Td>{watches.filter(Boolean).join(" ")}</Table.Td>
      <Table.Td>{own.map(({ component }) => component.name).join(", ")}</Table.Td>
      <Table.Td w={220}>
        <Badge variant="light" tt="none" color={alerts.length > 0 ? "red" : "green"}>
          {alerts.length > 0 ? plural(alerts.length, "alert") : "OK"}
        </Badge>
        {mutedUntil && (
          <Text size="xs" c="dimmed">
            Muted until {when(mutedUntil)}
          </Text>
        )}
      </Table.Td>
      <Table.Td w={160}>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          {rule.kind !== "HEARTBEAT" && <MuteMenu ruleId={id} isMuted={!!mutedUntil} size="xs" />}
          <IconButton label={`Delete ${rule.name}`} icon={IconTrash} onClick={() => remove.mutate()} />
        </Group>
      </Table.Td>
    </>
  );
}
