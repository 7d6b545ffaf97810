import { Anchor, Button, Group, Switch, Table, Text } from "@mantine/core";
import { IconPlus, IconReportAnalytics, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../api/client";
import { BulletinsLink } from "../bulletins/BulletinsLink";
import { simpleName } from "../canvas/model/read";
import { revisionOf, useChange } from "../dialogs/useChange";
import { describeProblem } from "../form/problems";
import { pick } from "../overlay/Picker";
import { typeChoices } from "../services/createService";
import { openDialog } from "../shell/navigation";
import { Page } from "../shell/Page";
import { Empty } from "../widgets/Empty";
import { Help } from "../widgets/Help";
import { IconButton } from "../widgets/IconButton";
import { ListTable } from "../widgets/ListTable";
import { StateBadge } from "../widgets/StateBadge";

const configure = (id: string) => openDialog({ kind: "reporting-task", id });

async function createTask(): Promise<void> {
  const { reportingTaskTypes } = await body(api.GET("/flow/reporting-task-types"));
  const choices = typeChoices(reportingTaskTypes, IconReportAnalytics);
  const type = await pick("Add a reporting task", "Type its name, or what it should do", choices);
  if (!type) return;
  const request = { body: { revision: revisionOf(), component: { type } } };
  configure((await body(api.POST("/controller/reporting-tasks", request))).id);
}

function TaskCells({ task }: { task: Schema<"ReportingTaskEntity"> }) {
  const { id, name, type, state, problems, schedulingStrategy, schedulingPeriod } = task.component;
  const [isRunning, path] = [state === "RUNNING", { id }];
  const setState = async (wanted: "RUNNING" | "STOPPED", { revision } = task) =>
    body(api.PUT("/reporting-tasks/{id}/run-status", { params: { path }, body: { revision, state: wanted } }));
  const toggle = useChange(async () =>
    setState(isRunning ? "STOPPED" : "RUNNING", state === "DISABLED" ? await setState("STOPPED") : task),
  );
  const remove = useChange(() => api.DELETE("/reporting-tasks/{id}", { params: { path, query: revisionOf(task) } }));
  return (
    <>
      <Table.Td>
        <Group gap="xs">
          <Anchor component="button" size="sm" fw={500} ta="left" onClick={() => configure(id)}>
            {name}
          </Anchor>
          <BulletinsLink id={id} />
        </Group>
        <Text size="xs" c="var(--warn)" lineClamp={2} maw={420}>
          <Help text={problems.map(describeProblem)[0]} />
        </Text>
      </Table.Td>
      <Table.Td>{simpleName(type)}</Table.Td>
      <Table.Td>{`${schedulingStrategy === "CRON_DRIVEN" ? "Cron" : "Every"} ${schedulingPeriod}`}</Table.Td>
      <Table.Td w={120}>
        <StateBadge state={state} invalid={problems.length > 0} />
      </Table.Td>
      <Table.Td w={120}>
        <Group gap="sm" justify="flex-end" wrap="nowrap">
          <Switch
            aria-label={`Run ${name}`}
            checked={isRunning}
            disabled={!isRunning && problems.length > 0}
            onChange={() => toggle.mutate()}
          />
          <IconButton label={`Delete ${name}`} icon={IconTrash} disabled={isRunning} onClick={() => remove.mutate()} />
        </Group>
      </Table.Td>
    </>
  );
}

export function ReportingTasksPage() {
  const tasks = useQuery({
    queryKey: ["reporting tasks"],
    queryFn: async () => (await body(api.GET("/flow/reporting-tasks"))).reportingTasks,
  });
  const create = useChange(createTask);
  return (
    <Page
      title="Reporting tasks"
      description="They look at the whole instance on a schedule, and belong to no group."
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={() => create.mutate()}>
          New reporting task
        </Button>
      }
    >
      <ListTable
        label="Reporting tasks"
        query={tasks}
        columns={["Name", "Type", "Schedule", "State"]}
        row={(task) => <TaskCells task={task} />}
        empty={
          <Empty icon={IconReportAnalytics} title="No reporting tasks yet">
            One can log the flow's figures, warn of a full disk or of memory, or serve metrics on a port of its own.
          </Empty>
        }
      />
    </Page>
  );
}
