import { Anchor, Button, Group, Switch, Table, Text } from "@mantine/core";
import { IconSend, IconTrash } from "@tabler/icons-react";
import { api, body, type Schema } from "../api/client";
import { revisionOf, useChange } from "../dialogs/useChange";
import { describeProblem } from "../form/problems";
import { confirm } from "../overlay/prompts";
import { disableService, enableService, type Service } from "../services/services";
import { Help } from "../widgets/Help";
import { IconButton } from "../widgets/IconButton";
import { DeliveryView } from "./DeliveryView";
import type { RuleEntity } from "./queries";

interface Props {
  channel: Service;
  rules: RuleEntity[];
  messages: Schema<"AlertMessageDTO">[];
  onEdit: () => void;
}

export function ChannelCells({ channel, rules, messages, onEdit }: Props) {
  const { id, name, state, problems, properties } = channel.component;
  const [isOn, path] = [state !== "DISABLED", { id }];
  const test = useChange(() => body(api.POST("/alerts/channels/{id}/tests", { params: { path } })));
  const toggle = useChange(() => (isOn ? disableService(channel) : enableService(id)));
  const remove = useChange(async () => {
    const users = rules.filter(({ rule }) => rule.channels.includes(id)).map(({ rule }) => rule.name);
    const consequence = `These rules can no longer send to it: ${users.join(", ")}.`;
    if (users.length > 0 && !(await confirm(`Delete ${name}?`, "Delete", consequence))) return;
    await api.DELETE("/controller-services/{id}", { params: { path, query: revisionOf(channel) } });
  });
  const [latest] = messages
    .flatMap(({ deliveries }) => deliveries.filter(({ channelId, tried }) => channelId === id && tried))
    .sort((one, other) => (other.tried ?? 0) - (one.tried ?? 0));
  return (
    <>
      <Table.Td w={240}>
        <Anchor component="button" size="sm" fw={500} ta="left" onClick={onEdit}>
          {name}
        </Anchor>
        <Text size="xs" c="var(--warn)" lineClamp={2}>
          <Help text={problems.map(describeProblem)[0] ?? (isOn ? undefined : "It is disabled, so messages wait.")} />
        </Text>
      </Table.Td>
      <Table.Td>{properties.Format ? `A webhook (${properties.Format})` : properties.To}</Table.Td>
      <Table.Td w={380}>{latest && <DeliveryView delivery={latest} />}</Table.Td>
      <Table.Td w={250}>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          <Button
            variant="default"
            size="xs"
            leftSection={<IconSend size={15} />}
            loading={test.isPending}
            disabled={problems.length > 0}
            onClick={() => test.mutate()}
          >
            Send a test
          </Button>
          <Switch
            aria-label={`Enable ${name}`}
            checked={isOn}
            disabled={!isOn && problems.length > 0}
            onChange={() => toggle.mutate()}
          />
          <IconButton label={`Delete ${name}`} icon={IconTrash} disabled={isOn} onClick={() => remove.mutate()} />
        </Group>
      </Table.Td>
    </>
  );
}
