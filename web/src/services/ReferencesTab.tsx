import { Button, Group, Table, Text } from "@mantine/core";
import { IconLinkOff } from "@tabler/icons-react";
import { Empty } from "../dialogs/Empty";
import { StateBadge } from "../dialogs/StateBadge";
import { useChange } from "../dialogs/useChange";
import { shortType } from "../form/component";
import type { ComponentForm } from "../form/useComponentForm";
import { ComponentLink } from "./ComponentLink";
import { allUsers, scheduleUsers } from "./services";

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
      <Group gap="xs" mb="sm">
        <Text size="sm" c="dimmed" flex={1}>
          These use the service, directly or through another.
        </Text>
        <Button variant="default" size="xs" disabled={component.state !== "ENABLED"} onClick={() => start.mutate()}>
          Start them
        </Button>
        <Button variant="default" size="xs" onClick={() => stop.mutate()}>
          Stop them
        </Button>
      </Group>
      <Table aria-label="References">
        <Table.Tbody>
          {users.map((user) => (
            <Table.Tr key={user.id}>
              <Table.Td>
                <ComponentLink {...user} isService={user.referenceType !== "Processor"} />
              </Table.Td>
              <Table.Td c="dimmed">{shortType(user.type)}</Table.Td>
              <Table.Td ta="right">
                <StateBadge state={user.state} invalid={!!user.validationErrors?.length} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}
