import { Button, Group, Table, Title } from "@mantine/core";
import { IconBell, IconMailbox, IconPlus, IconSend } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { when } from "../bulletins/when";
import { useChange } from "../dialogs/useChange";
import { InnerComponentDialog } from "../form/InnerComponentDialog";
import { createService } from "../services/createService";
import { Page } from "../shell/Page";
import { Empty } from "../widgets/Empty";
import { ListTable } from "../widgets/ListTable";
import { Pager } from "../widgets/Pager";
import { AlertView } from "./AlertView";
import { ChannelCells } from "./ChannelCells";
import { MessageCells } from "./MessageCells";
import { MuteMenu } from "./MuteMenu";
import { CHANNEL, type RuleEntity, useChannels, useMessages, useRules } from "./queries";
import { RuleCells } from "./RuleCells";
import { RuleDialog } from "./RuleDialog";

const PAGE_LENGTH = 10;

function Heading({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <Group justify="space-between" mt="lg" mb="xs" mih={30}>
      <Title order={2} size="h5">
        {title}
      </Title>
      {children}
    </Group>
  );
}

/** A page of a list, and the means to choose another. */
function usePaged<Item>(items: Item[] | undefined, noun: string) {
  const [wanted, setPage] = useState(1);
  const total = Math.max(1, Math.ceil((items?.length ?? 0) / PAGE_LENGTH));
  const page = Math.min(wanted, total);
  const pager = <Pager noun={noun} total={total} value={page} onChange={setPage} />;
  return { data: items?.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH), pager };
}

function OpenAlerts({ rules }: { rules: RuleEntity[] }) {
  const all = rules.flatMap(({ id, rule, alerts }) => alerts.map((alert) => ({ id: id + alert.source, rule, alert })));
  const { data, pager } = usePaged(all, "Page of open alerts");
  return (
    all.length > 0 && (
      <>
        <Heading title="Wrong now">{pager}</Heading>
        <ListTable
          label="Open alerts"
          query={{ data, error: null }}
          columns={["Rule", "Alert", "Since"]}
          row={({ rule, alert }) => (
            <>
              <Table.Td w={240} valign="top" c="var(--bad)" fw={500}>
                {rule.name}
              </Table.Td>
              <Table.Td>
                <AlertView alert={alert} />
              </Table.Td>
              <Table.Td w={200} valign="top" colSpan={2}>
                {when(alert.began)}
              </Table.Td>
            </>
          )}
        />
      </>
    )
  );
}

export function AlertsPage() {
  const [rules, channels, messages] = [useRules(), useChannels(), useMessages()];
  const [allRules, allChannels] = [rules.data ?? [], channels.data ?? []];
  const sent = usePaged(messages.data, "Page of messages");
  const [editedRule, editRule] = useState<{ entity?: RuleEntity }>();
  const [editedChannel, editChannel] = useState<string>();
  const addChannel = useChange(() => createService(undefined, CHANNEL, "Add a channel"), editChannel);
  const add = { size: "xs", variant: "default", leftSection: <IconPlus size={15} /> };
  return (
    <Page
      title="Alerts"
      description="Rules say what to watch for, and channels where to tell of it."
      actions={allRules.length > 0 && <MuteMenu isMuted={allRules.some(({ mutedUntil }) => mutedUntil)} />}
    >
      <OpenAlerts rules={allRules} />
      <Heading title="Rules">
        <Button {...add} disabled={allChannels.length === 0} onClick={() => editRule({})}>
          New rule
        </Button>
      </Heading>
      <ListTable
        label="Rules"
        query={rules}
        columns={["Name", "When", "Channels", "State"]}
        row={(entity) => <RuleCells entity={entity} channels={allChannels} onEdit={() => editRule({ entity })} />}
        empty={
          <Empty icon={IconBell} title="No rules yet">
            {allChannels.length === 0 && "Add a channel first. "}A rule can watch errors, queues, silence, the disk or
            certificates.
          </Empty>
        }
      />
      <Heading title="Channels">
        <Button {...add} onClick={() => addChannel.mutate()}>
          New channel
        </Button>
      </Heading>
      <ListTable
        label="Channels"
        query={channels}
        columns={["Name", "Sends to", "Last message"]}
        row={(channel) => (
          <ChannelCells
            channel={channel}
            rules={allRules}
            messages={messages.data ?? []}
            onEdit={() => editChannel(channel.id)}
          />
        )}
        empty={
          <Empty icon={IconMailbox} title="No channels yet">
            A channel sends by e-mail, to Slack, or to any other webhook.
          </Empty>
        }
      />
      <Heading title="Recent messages">{sent.pager}</Heading>
      <ListTable
        label="Recent messages"
        query={{ data: sent.data, error: messages.error }}
        columns={["Time", "Message", "Delivery"]}
        row={MessageCells}
        empty={<Empty icon={IconSend} title="Nothing has been sent" />}
      />
      {editedRule && <RuleDialog {...editedRule} channels={allChannels} onClose={() => editRule(undefined)} />}
      {editedChannel && (
        <InnerComponentDialog
          component={{ kind: "service", id: editedChannel }}
          onClose={() => editChannel(undefined)}
        />
      )}
    </Page>
  );
}
