import { Anchor, Button, Group, Table, Text } from "@mantine/core";
import { IconHash, IconPlus, IconTrash } from "@tabler/icons-react";
import { api } from "../api/client";
import { revisionOf, useChange } from "../dialogs/useChange";
import { askName } from "../overlay/prompts";
import { type Context, createContext, useContexts } from "../parameters/contexts";
import { openDialog, showGroup } from "../shell/navigation";
import { Page } from "../shell/Page";
import { Empty } from "../widgets/Empty";
import { IconButton } from "../widgets/IconButton";
import { ListTable } from "../widgets/ListTable";

const openContext = (id: string) => openDialog({ kind: "parameter-context", id });

function ContextCells({ context }: { context: Context }) {
  const { id, name, description, parameters, inheritedParameterContexts, boundProcessGroups } = context.component;
  const remove = useChange(() =>
    api.DELETE("/parameter-contexts/{id}", { params: { path: { id }, query: revisionOf(context) } }),
  );
  return (
    <>
      <Table.Td>
        <Anchor component="button" size="sm" fw={500} ta="left" onClick={() => openContext(id)}>
          {name}
        </Anchor>
        <Text size="xs" c="dimmed" lineClamp={2} maw={420}>
          {description}
        </Text>
      </Table.Td>
      <Table.Td>{parameters.length}</Table.Td>
      <Table.Td c="dimmed">
        {inheritedParameterContexts.map(({ component }) => component.name).join(", ") || "No context"}
      </Table.Td>
      <Table.Td maw={360} c="dimmed">
        <Group gap="0 12px">
          {boundProcessGroups.length === 0 && "No group"}
          {boundProcessGroups.map((group) => (
            <Anchor key={group.id} component="button" size="sm" ta="left" onClick={() => showGroup(group.id)}>
              {group.component.name}
            </Anchor>
          ))}
        </Group>
      </Table.Td>
      <Table.Td ta="right">
        <IconButton label={`Delete ${name}`} icon={IconTrash} onClick={() => remove.mutate()} />
      </Table.Td>
    </>
  );
}

export function ParametersPage() {
  const create = useChange(async () => {
    const name = await askName({ title: "New parameter context", verb: "Create" });
    if (name) openContext((await createContext(name)).id);
  });
  return (
    <Page
      title="Parameter contexts"
      description="Named values that properties share. A group chooses its context in its own settings."
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={() => create.mutate()}>
          New context
        </Button>
      }
    >
      <ListTable
        label="Parameter contexts"
        query={useContexts()}
        columns={["Name", "Parameters", "Inherits from", "Used by"]}
        row={(context) => <ContextCells context={context} />}
        empty={
          <Empty icon={IconHash} title="No contexts yet">
            Keep hosts, folders and passwords in one, and the same flow runs in test and in production.
          </Empty>
        }
      />
    </Page>
  );
}
