import { Checkbox, Stack, Switch, TextInput } from "@mantine/core";
import { api } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import { useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import type { Service } from "../services/services";
import { Choice } from "../widgets/Choice";
import { Help } from "../widgets/Help";
import { Row } from "../widgets/Row";
import { RULE_KINDS, type RuleKind } from "./kinds";
import type { RuleEntity } from "./queries";
import { type Scope, ScopeField } from "./ScopeField";

const KIND_OPTIONS = Object.entries(RULE_KINDS).map(([value, facts]) => ({ value: value as RuleKind, ...facts }));

/** What a rule of this kind begins with. */
function blank(kind: RuleKind) {
  const [, , threshold] = RULE_KINDS[kind].threshold;
  return { kind, threshold, scope: undefined as Scope | undefined, containing: "", warnings: false };
}

function valuesOf(entity: RuleEntity | undefined, channels: Service[]) {
  const known = channels.map(({ id }) => id);
  const fresh = { ...blank("ERRORS"), name: "", channels: known.slice(0, 1), digest: "1 min", reminder: "1 day" };
  if (!entity) return { ...fresh, recovery: true };
  const { rule, scopeName } = entity;
  return {
    ...rule,
    scope: rule.scope ? { id: rule.scope, name: scopeName ?? "Something that was deleted" } : undefined,
    channels: rule.channels.filter((id) => known.includes(id)),
    containing: rule.containing ?? "",
    warnings: !!rule.warnings,
    digest: rule.digest ?? "",
    reminder: rule.reminder ?? "",
    recovery: !!rule.recovery,
  };
}

interface Props {
  /** Without one, it adds a rule. */
  entity?: RuleEntity;
  channels: Service[];
  onClose: () => void;
}

export function RuleDialog({ entity, channels, onClose }: Props) {
  const { values, set, text, dirty } = useDraft(valuesOf(entity, channels));
  const { label, scopes, threshold } = RULE_KINDS[values.kind];
  const submit = useSubmit(() => {
    const { name, scope, reminder } = values;
    const body = { ...values, name: name.trim() || label, scope: scope?.id, reminder: reminder.trim() || undefined };
    return entity
      ? api.PUT("/alerts/rules/{id}", { params: { path: { id: entity.id } }, body })
      : api.POST("/alerts/rules", { body });
  }, onClose);
  // A heartbeat would flood the channel that people read.
  const chooseKind = (kind: RuleKind) => set({ ...blank(kind), ...(kind === "HEARTBEAT" && { channels: [] }) });
  const textRow = (name: string, help: string, member: keyof typeof values, placeholder?: string) => (
    <Row name={name} help={<Help text={help} />}>
      <TextInput aria-label={name} placeholder={placeholder} {...text(member)} />
    </Row>
  );
  const switchRow = (name: string, help: string, member: "warnings" | "recovery") => (
    <Row name={name} help={help}>
      <Switch aria-label={name} mt={6} checked={values[member]} onChange={() => set({ [member]: !values[member] })} />
    </Row>
  );
  return (
    <DialogFrame
      title={entity?.rule.name ?? "New rule"}
      width={760}
      dirty={dirty}
      onClose={onClose}
      submit={{ ...submit, label: entity ? "Apply" : "Add" }}
    >
      <div>
        <Row name="Kind" help={RULE_KINDS[values.kind].description}>
          <Choice aria-label="Kind" options={KIND_OPTIONS} value={values.kind} onChange={chooseKind} />
        </Row>
        {textRow("Name", "It begins the subject of each message.", "name", label)}
        {scopes && (
          <Row name="Watches" help={`Everything, or ${scopes}.`}>
            <ScopeField kinds={scopes} value={values.scope} onChange={(scope) => set({ scope })} />
          </Row>
        )}
        {values.kind === "ERRORS" && textRow("Containing", "Only messages with this text.", "containing", "Any text")}
        {values.kind === "ERRORS" && switchRow("Warnings too", "Otherwise only errors count.", "warnings")}
        {textRow(threshold[0], threshold[1], "threshold")}
        <Row name="Channels" help="Where its messages go.">
          <Checkbox.Group value={values.channels} onChange={(chosen) => set({ channels: chosen })}>
            <Stack gap={6} mt={6}>
              {channels.map(({ id, component }) => (
                <Checkbox key={id} value={id} label={component.name} />
              ))}
            </Stack>
          </Checkbox.Group>
        </Row>
        {values.kind !== "HEARTBEAT" && (
          <>
            {textRow("Digest", "News is gathered for this long, and sent as one message.", "digest")}
            {textRow("Reminder", "How often an alert that lasts is told again.", "reminder", "Never")}
            {switchRow("Recovery", "Sends a message when an alert is over.", "recovery")}
          </>
        )}
      </div>
    </DialogFrame>
  );
}
