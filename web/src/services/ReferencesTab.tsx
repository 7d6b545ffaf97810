import { Button, Table } from "@mantine/core";
import { IconLinkOff } from "@tabler/icons-react";
import { simpleName } from "../canvas/model/read";
import { useChange } from "../dialogs/useChange";
import type { Kind } from "../form/component";
import type { ComponentForm } from "../form/useComponentForm";
import { Empty } from "../widgets/Empty";
import { ListIntro } from "../widgets/ListIntro";
import { ListTable } from "../widgets/ListTable";
import { StateBadge } from "../widgets/StateBadge";
import { ComponentLink } from "./ComponentLink";
import { allUsers, scheduleUsers } from "./services";

const KINDS: Record<string, Kind> = { Processor: "processor", ReportingTask: "reporting-task" };

export function ReferencesTab({ form: { component } }: { form: ComponentForm }) {
  const users = allUsers(component.users);
  const stop = useChange(() => scheduleUsers(component.id, "STOPPED"));
  const start = useChange(async () => {
    await scheduleUsers(component.id, "ENABLED");
    await scheduleUsers(component.id, "RUNNING");
  });
  if (users.length === 0) return <Empty icon={IconLinkOff} title="Nothing uses this service" />;
  return (
    <>
      <ListIntro text="These use the service, directly or through another.">
        <Button variant="default" size="xs" disabled={component.state !== "ENABLED"} onClick={() => start.mutate()}>
          Start them
        </Button>
        <Button variant="default" size="xs" onClick={() => stop.mutate()}>
          Stop them
        </Button>
      </ListIntro>
      <ListTable
        label="References"
        query={{ data: users, error: null }}
        columns={["Name", "Type", "State"]}
        row={(user) => (
          <>
            <Table.Td>
              <ComponentLink {...user} kind={KINDS[user.referenceType] ?? "service"} />
            </Table.Td>
            <Table.Td>{simpleName(user.type)}</Table.Td>
            <Table.Td colSpan={2}>
              <StateBadge state={user.state} invalid={!!user.validationErrors?.length} />
            </Table.Td>
          </>
        )}
      />
    </>
  );
}
