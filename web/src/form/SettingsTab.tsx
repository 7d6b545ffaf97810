import { Text, TextInput } from "@mantine/core";
import { Choice, type Option } from "../widgets/Choice";
import { Row } from "../widgets/Row";
import type { Settings } from "./component";
import { SettingRow } from "./SettingRow";
import type { ComponentForm } from "./useComponentForm";

const LEVELS: Option<NonNullable<Settings["bulletinLevel"]>>[] = [
  { value: "DEBUG", label: "Debug" },
  { value: "INFO", label: "Info" },
  { value: "WARN", label: "Warning" },
  { value: "ERROR", label: "Error" },
  { value: "NONE", label: "None" },
];

export function SettingsTab({ form }: { form: ComponentForm }) {
  const { component, settings } = form;
  return (
    <>
      <Row name="Name">
        <TextInput aria-label="Name" {...settings.text("name")} />
      </Row>
      {component.kind === "processor" && (
        <>
          <SettingRow
            form={form}
            setting="penaltyDuration"
            help="How long a FlowFile waits after a failure that may clear by itself."
          />
          <SettingRow
            form={form}
            setting="yieldDuration"
            help="How long the processor rests when it cannot work, as when a server is down."
          />
        </>
      )}
      <Row name="Bulletin Level" help="The least serious message that shows on the canvas.">
        <Choice
          aria-label="Bulletin Level"
          options={LEVELS}
          value={settings.values.bulletinLevel}
          onChange={(bulletinLevel) => settings.set({ bulletinLevel })}
        />
      </Row>
      {Object.entries({ Type: component.facts.type, Id: component.id }).map(([name, value]) => (
        <Row key={name} name={name}>
          <Text ff="monospace" fz={13} pt={7} style={{ overflowWrap: "anywhere" }}>
            {value}
          </Text>
        </Row>
      ))}
    </>
  );
}
