import { Button, Group, Stack, Text } from "@mantine/core";
import { IconArrowUp, IconPlus, IconTrash } from "@tabler/icons-react";
import { CodeInput } from "../editor/CodeInput";
import type { ComponentForm } from "../form/useComponentForm";
import { Choice } from "../widgets/Choice";
import { IconButton } from "../widgets/IconButton";
import { Row } from "../widgets/Row";
import { type Criteria, type Rule, readCriteria, writeCriteria } from "./criteria";
import { RuleCard } from "./RuleCard";

const POLICIES = [
  { value: "USE_CLONE", label: "Each gets a copy of the FlowFile" },
  { value: "USE_ORIGINAL", label: "All change the one FlowFile, in order" },
];

function RuleList({ criteria, onChange }: { criteria: Criteria; onChange: (criteria: Criteria) => void }) {
  const { rules, flowFilePolicy } = criteria;
  const setRules = (changed: Rule[]) => onChange({ flowFilePolicy, rules: changed });
  const blank = {
    name: `Rule ${rules.length + 1}`,
    conditions: [{ expression: "" }],
    actions: [{ attribute: "", value: "" }],
  };
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        A rule sets attributes only on FlowFiles that meet its conditions. It overrides the properties.
      </Text>
      {rules.length > 1 && (
        <Row name="When several rules apply">
          <Choice
            aria-label="When several rules apply"
            options={POLICIES}
            value={flowFilePolicy}
            onChange={(chosen) => onChange({ flowFilePolicy: chosen, rules })}
          />
        </Row>
      )}
      {rules.map((rule, index) => (
        <RuleCard
          key={index}
          rule={rule}
          onChange={(changed) => setRules(rules.with(index, changed))}
          buttons={
            <>
              <IconButton
                label="Move up"
                icon={IconArrowUp}
                disabled={index === 0}
                onClick={() => setRules(rules.toSpliced(index, 1).toSpliced(index - 1, 0, rule))}
              />
              <IconButton
                label="Remove the rule"
                icon={IconTrash}
                onClick={() => setRules(rules.toSpliced(index, 1))}
              />
            </>
          }
        />
      ))}
      <Group>
        <Button variant="default" leftSection={<IconPlus size={16} />} onClick={() => setRules([...rules, blank])}>
          Add rule
        </Button>
      </Group>
    </Stack>
  );
}

export function RulesTab({ form: { settings } }: { form: ComponentForm }) {
  const text = settings.values.annotationData ?? "";
  const save = (annotationData: string) => settings.set({ annotationData });
  try {
    return <RuleList criteria={readCriteria(text)} onChange={(criteria) => save(writeCriteria(criteria))} />;
  } catch (error) {
    return (
      <Row name="Rules" help="They cannot be read. Mend the text, or empty it." problems={[(error as Error).message]}>
        <CodeInput label="Rules" minLines={12} invalid value={text} onChange={save} />
      </Row>
    );
  }
}
