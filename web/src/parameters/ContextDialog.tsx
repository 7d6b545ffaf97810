import { Text } from "@mantine/core";
import { DialogFrame } from "../dialogs/DialogFrame";
import { DialogTabs } from "../dialogs/DialogTabs";
import type { DialogProps } from "../dialogs/dialog";
import { useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { AssetsTab } from "./AssetsTab";
import { ContextSettings } from "./ContextSettings";
import { loadContext, saveContext } from "./contexts";
import { ParametersTab } from "./ParametersTab";
import { useParameterDraft } from "./useParameterDraft";

export default function ContextDialog({ id, tab, onTab, onClose }: DialogProps) {
  const context = useSubject(["context", id], () => loadContext(id));
  const { name, description, inheritedParameterContexts } = context.component;
  const settings = useDraft({ name, description, parents: inheritedParameterContexts.map((parent) => parent.id) });
  const parameters = useParameterDraft(context);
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
      <DialogTabs
        tab={tab}
        onTab={onTab}
        tabs={[
          { title: "Parameters", content: <ParametersTab contextId={id} draft={parameters} /> },
          { title: "Settings", content: <ContextSettings id={id} settings={settings} /> },
          { title: "Assets", content: <AssetsTab id={id} /> },
        ]}
      />
    </DialogFrame>
  );
}
