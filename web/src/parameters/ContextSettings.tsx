import { MultiSelect, Textarea, TextInput } from "@mantine/core";
import type { Draft } from "../dialogs/useDraft";
import { Row } from "../widgets/Row";
import { type Context, useContexts } from "./contexts";

type Settings = Pick<Context["component"], "name" | "description"> & { parents: string[] };

export function ContextSettings({ id, settings }: { id: string; settings: Draft<Settings> }) {
  const others = (useContexts().data ?? []).filter((other) => other.id !== id);
  return (
    <>
      <Row name="Name">
        <TextInput aria-label="Name" {...settings.text("name")} />
      </Row>
      <Row name="Description">
        <Textarea aria-label="Description" autosize minRows={3} {...settings.text("description")} />
      </Row>
      <Row name="Inherits from" help="Its own parameters come first, and then those of these contexts, in this order.">
        <MultiSelect
          aria-label="Inherits from"
          placeholder={settings.values.parents.length ? undefined : "No other context"}
          hidePickedOptions
          data={others.map(({ component }) => ({ value: component.id, label: component.name }))}
          value={settings.values.parents}
          onChange={(parents) => settings.set({ parents })}
        />
      </Row>
    </>
  );
}
