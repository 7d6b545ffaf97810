import { Anchor, Button, Group, Switch, Table, Text } from "@mantine/core";
import { IconPlug, IconPlus, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api } from "../api/client";
import { BulletinsLink } from "../bulletins/BulletinsLink";
import { simpleName } from "../canvas/model/read";
import { revisionOf, useChange } from "../dialogs/useChange";
import { describeProblem } from "../form/problems";
import { createService } from "../services/createService";
import {
  allUsers,
  disableService,
  enableAllServices,
  enableService,
  type Service,
  useAllServices,
} from "../services/services";
import { loadGroup } from "../settings/group";
import { openDialog } from "../shell/navigation";
import { Page } from "../shell/Page";
import { Empty } from "../widgets/Empty";
import { Help } from "../widgets/Help";
import { IconButton } from "../widgets/IconButton";
import { ListTable } from "../widgets/ListTable";
import { StateBadge } from "../widgets/StateBadge";
import { plural } from "../widgets/words";

function useGroupName(id: string | null | undefined) {
  const { data } = useQuery({
    queryKey: ["group name", id],
    queryFn: () => loadGroup(id ?? ""),
    enabled: !!id,
  });
  return id ? data?.component.name : "Whole instance";
}

function ServiceCells({ service }: { service: Service }) {
  const { id, name, type, state, problems, parentGroupId, referencingComponents } = service.component;
  const isOn = state !== "DISABLED";
  const users = allUsers(referencingComponents).length;
  const toggle = useChange(() => (isOn ? disableService(service) : enableService(id)));
  const remove = useChange(() =>
    api.DELETE("/controller-services/{id}", { params: { path: { id }, query: revisionOf(service) } }),
  );
  return (
    <>
      <Table.Td>
        <Anchor component="button" size="sm" fw={500} ta="left" onClick={() => openDialog({ kind: "service", id })}>
          {name}
        </Anchor>{" "}
        <BulletinsLink id={id} />
        <Text size="xs" c="var(--warn)" lineClamp={2} maw={420}>
          <Help text={problems.map(describeProblem)[0]} />
        </Text>
      </Table.Td>
      <Table.Td>{simpleName(type)}</Table.Td>
      <Table.Td>{useGroupName(parentGroupId)}</Table.Td>
      <Table.Td c="dimmed">
        {users === 0 ? (
          "No component"
        ) : (
          <Anchor component="button" size="sm" onClick={() => openDialog({ kind: "service", id, tab: "references" })}>
            {plural(users, "component")}
          </Anchor>
        )}
      </Table.Td>
      <Table.Td w={120}>
        <StateBadge state={state} invalid={problems.length > 0} />
      </Table.Td>
      <Table.Td w={120}>
        <Group gap="sm" justify="flex-end" wrap="nowrap">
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

export function ServicesPage({ groupId }: { groupId: string }) {
  const services = useAllServices(groupId);
  const create = useChange(async () => {
    const id = await createService(groupId);
    if (id) openDialog({ kind: "service", id });
  });
  const enableAll = useChange(() => enableAllServices(groupId));
  return (
    <Page
      title="Controller services"
      description={`What processors share, in ${useGroupName(groupId) ?? "this group"} and the groups around and inside it.`}
      actions={
        <>
          {services.data?.some(
            ({ component }) =>
              component.parentGroupId && component.state === "DISABLED" && component.problems.length === 0,
          ) && (
            <Button variant="default" loading={enableAll.isPending} onClick={() => enableAll.mutate()}>
              Enable all
            </Button>
          )}
          <Button leftSection={<IconPlus size={16} />} onClick={() => create.mutate()}>
            New service
          </Button>
        </>
      }
    >
      <ListTable
        label="Controller services"
        query={services}
        columns={["Name", "Type", "Group", "Used by", "State"]}
        row={(service) => <ServiceCells service={service} />}
        empty={
          <Empty icon={IconPlug} title="No services yet">
            A service holds what several processors need, such as TLS certificates or a proxy.
          </Empty>
        }
      />
    </Page>
  );
}
