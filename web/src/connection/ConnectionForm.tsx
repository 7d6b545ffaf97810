import { Checkbox, Divider, Group, Paper, SimpleGrid, Text, TextInput } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import type { Schema } from "../api/client";
import type { Draft } from "../dialogs/useDraft";
import { Choice } from "../widgets/Choice";
import { Help } from "../widgets/Help";
import type { Connectable, End } from "./ends";
import { Prioritizers } from "./Prioritizers";
import { QueueLimits } from "./QueueLimits";

export interface ConnectionSettings
  extends Pick<
    Schema<"ConnectionDTO">,
    | "name"
    | "selectedRelationships"
    | "backPressureObjectThreshold"
    | "backPressureDataSizeThreshold"
    | "flowFileExpiration"
    | "prioritizers"
  > {
  source?: Connectable;
  destination?: Connectable;
}

export function isComplete({ source, destination, selectedRelationships }: ConnectionSettings): boolean {
  return !!source && !!destination && (source.type !== "PROCESSOR" || selectedRelationships.length > 0);
}

interface EndProps {
  title: string;
  portLabel: string;
  end: End;
  chosen?: Connectable;
  onChoose: (port?: Connectable) => void;
}

function EndCard({ title, portLabel, end, chosen, onChoose }: EndProps) {
  return (
    <Paper withBorder p="sm" flex={1} miw={0}>
      <Text size="xs" c="dimmed">
        {title}
      </Text>
      <Text fw={500} truncate>
        {end.name}
      </Text>
      {end.isGroup && (
        <Choice
          mt={6}
          aria-label={portLabel}
          placeholder={portLabel}
          error={end.choices.length === 0 && `This group has no ${portLabel.toLowerCase()}. Add one inside it.`}
          options={end.choices.map(({ id, name }) => ({ value: id, label: name }))}
          value={chosen?.id ?? null}
          onChange={(id) => onChoose(end.choices.find((port) => port.id === id))}
        />
      )}
    </Paper>
  );
}

export function ConnectionForm({ from, to, draft }: { from: End; to: End; draft: Draft<ConnectionSettings> }) {
  const { values, set, text } = draft;
  const gone = values.selectedRelationships
    .filter((name) => !from.relationships.some((known) => known.name === name))
    .map((name) => ({ name, description: "The processor no longer has this relationship." }));
  return (
    <>
      <Group wrap="nowrap" gap="xs" align="stretch">
        <EndCard
          title="From"
          portLabel="Output port"
          end={from}
          chosen={values.source}
          onChoose={(source) => set({ source })}
        />
        <IconArrowRight size={20} color="var(--ink-soft)" style={{ alignSelf: "center" }} />
        <EndCard
          title="To"
          portLabel="Input port"
          end={to}
          chosen={values.destination}
          onChoose={(destination) => set({ destination })}
        />
      </Group>
      {values.source?.type === "PROCESSOR" && (
        <Checkbox.Group
          label="Relationships"
          description="Choose at least one for the connection to carry."
          value={values.selectedRelationships}
          onChange={(selectedRelationships) => set({ selectedRelationships })}
        >
          <SimpleGrid cols={2} verticalSpacing={8} mt={6}>
            {[...from.relationships, ...gone].map(({ name, description }, index) => (
              <Checkbox
                key={name}
                value={name}
                label={name}
                description={<Help text={description} />}
                styles={{ description: { marginTop: 0 } }}
                data-autofocus={index === 0 || undefined}
              />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
      )}
      <Divider />
      <TextInput label="Name" placeholder="Optional" {...text("name")} />
      <QueueLimits
        count={values.backPressureObjectThreshold}
        onCount={(backPressureObjectThreshold) => set({ backPressureObjectThreshold })}
        size={text("backPressureDataSizeThreshold")}
        expiration={text("flowFileExpiration")}
      />
      <Prioritizers value={values.prioritizers} onChange={(prioritizers) => set({ prioritizers })} />
    </>
  );
}
