import { Checkbox, Group, Text } from "@mantine/core";
import type { Schema } from "../api/client";
import { nameOf } from "../connection/ends";
import { useConnections } from "../connection/useConnections";
import { Choice, type Option } from "../widgets/Choice";
import { Help } from "../widgets/Help";
import { Row } from "../widgets/Row";
import { Subheading } from "../widgets/Subheading";
import { WholeNumber } from "../widgets/WholeNumber";
import type { Settings } from "./component";
import { SettingRow } from "./SettingRow";
import type { ComponentForm } from "./useComponentForm";

const BACKOFFS: Option<NonNullable<Settings["backoffMechanism"]>>[] = [
  { value: "PENALIZE_FLOWFILE", label: "Penalize the FlowFile", description: "Others pass it meanwhile." },
  { value: "YIELD_PROCESSOR", label: "Yield the processor", description: "All wait, and keep their order." },
];

function Relationship({ form, relationship }: { form: ComponentForm; relationship: Schema<"RelationshipDTO"> }) {
  const { component, settings } = form;
  const { name, description, optional } = relationship;
  const destinations = useConnections(component.groupId)
    ?.filter((connection) => connection.sourceId === component.id)
    .filter((connection) => connection.component.selectedRelationships.includes(name))
    .map((connection) => nameOf(connection.component.destination));
  const membership = (list: "autoTerminatedRelationships" | "retriedRelationships") => {
    const names = settings.values[list] ?? [];
    const checked = names.includes(name);
    const toggled = checked ? names.filter((other) => other !== name) : [...names, name].sort();
    return { checked, onChange: () => settings.set({ [list]: toggled }) };
  };
  const terminate = membership("autoTerminatedRelationships");

  const fate = (): [string, string] => {
    if (!destinations) return ["", "dimmed"];
    if (destinations.length > 0) return [`Goes to ${destinations.join(", ")}`, "dimmed"];
    if (terminate.checked || relationship.autoTerminate) return ["Ends here", "dimmed"];
    return optional ? ["Goes to the holding queue", "dimmed"] : ["Connect it, or terminate it", "var(--warn)"];
  };
  const [text, colour] = fate();
  return (
    <Row name={name} help={<Help text={description} />}>
      <Group gap="lg" wrap="nowrap" pt={7}>
        <Checkbox label="Terminate" aria-label={`Terminate ${name}`} {...terminate} />
        <Checkbox label="Retry" aria-label={`Retry ${name}`} {...membership("retriedRelationships")} />
        <Text size="sm" c={colour} truncate ml="auto">
          {text}
        </Text>
      </Group>
    </Row>
  );
}

export function RelationshipsTab({ form }: { form: ComponentForm }) {
  const { values, set } = form.settings;
  return (
    <>
      {form.relationships.map((relationship) => (
        <Relationship key={relationship.name} form={form} relationship={relationship} />
      ))}
      {!!values.retriedRelationships?.length && (
        <>
          <Subheading title="Retries" />
          <Row name="Retry Attempts" help="When they run out, the FlowFile takes its relationship.">
            <WholeNumber
              aria-label="Retry Attempts"
              w={140}
              value={values.retryCount}
              onChange={(retryCount) => set({ retryCount })}
            />
          </Row>
          <Row name="Back Off Policy" help="The pause starts at the penalty or yield duration, and doubles each time.">
            <Choice
              aria-label="Back Off Policy"
              options={BACKOFFS}
              value={values.backoffMechanism}
              onChange={(backoffMechanism) => set({ backoffMechanism })}
            />
          </Row>
          <SettingRow form={form} setting="maxBackoffPeriod" help="The longest pause between attempts." />
        </>
      )}
    </>
  );
}
