import { MultiSelect, Tabs, Text, Textarea, TextInput } from "@mantine/core";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import classes from "../dialogs/dialog.module.css";
import { useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { Row } from "../form/Row";
import { AssetsTab } from "./AssetsTab";
import { loadContext, saveContext, useContexts } from "./contexts";
import { ParametersTab } from "./ParametersTab";
import { useParameterDraft } from "./useParameterDraft";

export default function ContextDialog({ id, tab = "parameters", onTab, onClose }: DialogProps) {
  const context = useSubject(["context", id], () => loadContext(id));
  const { name, description, inheritedParameterContexts } = context.component;
  const settings = useDraft({ name, description, parents: inheritedParameterContexts.map((parent) => parent.id) });
  const parameters = useParameterDraft(context);
  const others = (useContexts().data ?? []).filter((other) => other.id !== id);
  const submit = useSubmit(() => {
    const { parents, ...changes } = settings.changes;
    return saveContext(
      context,
      { ...changes, inheritedParameterContexts: parents?.map((id) => ({ id })) },
      parameters.changes,
    );
  }, onClose);

  return (
    <DialogFrame
      title={name}
      heading={
        <Text size="sm" c="dimmed" flex="none">
          Parameter context
        </Text>
      }
      width={920}
      height={720}
      dirty={settings.dirty || parameters.changes.length > 0}
      onClose={onClose}
      submit={submit}
    >
      <Tabs value={tab} onChange={(chosen) => onTab(chosen ?? undefined)} className={classes.panes} keepMounted={false}>
        <div className={classes.tabs}>
          <Tabs.List>
            <Tabs.Tab value="parameters" data-autofocus>
              Parameters
            </Tabs.Tab>
            <Tabs.Tab value="settings">Settings</Tabs.Tab>
            <Tabs.Tab value="assets">Assets</Tabs.Tab>
          </Tabs.List>
        </div>
        <Tabs.Panel value="parameters" className={classes.pane}>
          <ParametersTab contextId={id} draft={parameters} />
        </Tabs.Panel>
        <Tabs.Panel value="settings" className={classes.pane}>
          <Row name="Name">
            <TextInput aria-label="Name" {...settings.text("name")} />
          </Row>
          <Row name="Description">
            <Textarea aria-label="Description" autosize minRows={3} {...settings.text("description")} />
          </Row>
          <Row
            name="Inherits from"
            help="Its own parameters come first, and then those of these contexts, in this order."
          >
            <MultiSelect
              aria-label="Inherits from"
              placeholder={settings.values.parents.length ? undefined : "No other context"}
              hidePickedOptions
              data={others.map(({ component }) => ({ value: component.id, label: component.name }))}
              value={settings.values.parents}
              onChange={(parents) => settings.set({ parents })}
            />
          </Row>
        </Tabs.Panel>
        <Tabs.Panel value="assets" className={classes.pane}>
          <AssetsTab id={id} />
        </Tabs.Panel>
      </Tabs>
    </DialogFrame>
  );
}
