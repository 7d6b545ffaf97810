import { Button, Group, List, Popover, Text } from "@mantine/core";
import { IconAlertTriangle, IconCircleCheck } from "@tabler/icons-react";
import { Help } from "../widgets/Help";
import { describeProblem, type Problem } from "./problems";

/** The first problem in a line, and all of them at a click. */
export function ProblemSummary({ problems }: { problems: Problem[] }) {
  const [first, ...more] = problems.map(describeProblem);
  if (!first) {
    return (
      <Group gap={6} px="xs" wrap="nowrap" role="status">
        <IconCircleCheck size={17} color="var(--good)" />
        <Text size="sm" c="dimmed">
          No problems
        </Text>
      </Group>
    );
  }
  return (
    <Popover position="top-start" shadow="md" width={520} trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="subtle"
          color="gray"
          c="var(--warn)"
          fw={400}
          px="xs"
          miw={0}
          leftSection={<IconAlertTriangle size={17} />}
        >
          <Text span size="xs" lineClamp={2} ta="left" aria-live="polite" style={{ whiteSpace: "normal" }}>
            {more.length > 0 && `${problems.length} problems. `}
            <Help text={first} />
          </Text>
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah={320} style={{ overflow: "auto" }}>
        <List size="sm" spacing={6}>
          {[first, ...more].map((problem) => (
            <List.Item key={problem}>
              <Help text={problem} />
            </List.Item>
          ))}
        </List>
      </Popover.Dropdown>
    </Popover>
  );
}
