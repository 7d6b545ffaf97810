import { Group, Paper, Stack, Text, TextInput } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { PairsInput } from "../editor/PairsInput";
import { ExpressionInput } from "../expression/ExpressionInput";
import { AddLine } from "../widgets/AddLine";
import { IconButton } from "../widgets/IconButton";
import type { Rule } from "./criteria";

interface Props {
  rule: Rule;
  onChange: (rule: Rule) => void;
  /** Buttons that move or remove the rule. */
  buttons: ReactNode;
}

export function RuleCard({ rule, onChange, buttons }: Props) {
  const change = (part: Partial<Rule>) => onChange({ ...rule, ...part });
  const { conditions } = rule;
  return (
    <Paper withBorder p="sm" component="section" aria-label={`Rule ${rule.name}`}>
      <Stack gap={6}>
        <Group gap={6} wrap="nowrap">
          <TextInput
            flex={1}
            aria-label="Name of the rule"
            styles={{ input: { fontWeight: 600 } }}
            value={rule.name}
            onChange={(event) => change({ name: event.target.value })}
          />
          <TextInput
            flex={1}
            aria-label="Comments on the rule"
            placeholder="Comments"
            value={rule.comments ?? ""}
            onChange={(event) => change({ comments: event.target.value })}
          />
          {buttons}
        </Group>
        <Text size="xs" fw={600} c="dimmed" mt={4}>
          When all of these are true
        </Text>
        {conditions.map(({ expression }, index) => (
          <Group key={index} gap={6} wrap="nowrap" align="flex-start">
            <div style={{ flex: 1, minWidth: 0 }}>
              <ExpressionInput
                label={`Condition ${index + 1}`}
                sees="attributes"
                placeholder="An expression that gives true or false"
                value={expression}
                onChange={(typed) => change({ conditions: conditions.with(index, { expression: typed }) })}
              />
            </div>
            <IconButton
              label={`Remove condition ${index + 1}`}
              icon={IconX}
              onClick={() => change({ conditions: conditions.toSpliced(index, 1) })}
            />
          </Group>
        ))}
        <AddLine noun="condition" onClick={() => change({ conditions: [...conditions, { expression: "" }] })} />
        <Text size="xs" fw={600} c="dimmed" mt={4}>
          Set these attributes
        </Text>
        <PairsInput
          pairs={rule.actions.map(({ attribute, value }) => ({ name: attribute, value }))}
          onChange={(pairs) => change({ actions: pairs.map(({ name, value }) => ({ attribute: name, value })) })}
          renderValue={(field) => <ExpressionInput {...field} sees="attributes" placeholder="Value" />}
        />
      </Stack>
    </Paper>
  );
}
