import { Divider, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import type { Schema } from "../api/client";
import { QueueLimits } from "../connection/QueueLimits";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import { useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { useContexts } from "../parameters/contexts";
import { Choice, type Option } from "../widgets/Choice";
import { loadGroup, saveGroup } from "./group";

const CONCURRENCY: Option<Schema<"ProcessGroupDTO">["flowfileConcurrency"]>[] = [
  { value: "UNBOUNDED", label: "Unbounded", description: "FlowFiles enter whenever there is room." },
  {
    value: "SINGLE_FLOWFILE_PER_NODE",
    label: "One FlowFile at a time",
    description: "The next enters once the group is empty.",
  },
  {
    value: "SINGLE_BATCH_PER_NODE",
    label: "One batch at a time",
    description: "All that wait enter together, once the group is empty.",
  },
];

const OUTBOUND: Option<Schema<"ProcessGroupDTO">["flowfileOutboundPolicy"]>[] = [
  { value: "STREAM_WHEN_AVAILABLE", label: "As they are ready", description: "Each leaves when it reaches a port." },
  { value: "BATCH_OUTPUT", label: "As one batch", description: "They leave once all have reached a port." },
];

const NO_CONTEXT = { value: "none", label: "None" };

export default function GroupDialog({ id: idOrRoot, onClose }: DialogProps) {
  const entity = useSubject(["group", idOrRoot], () => loadGroup(idOrRoot));
  const { values, changes, dirty, set, text } = useDraft({
    ...entity.component,
    contextId: entity.component.parameterContext?.id ?? NO_CONTEXT.value,
  });
  const contexts = (useContexts().data ?? []).map(({ component }) => ({ value: component.id, label: component.name }));
  const submit = useSubmit(() => {
    const { contextId, ...rest } = changes;
    const parameterContext = contextId ? { id: contextId === NO_CONTEXT.value ? null : contextId } : undefined;
    return saveGroup(entity, { ...rest, parameterContext });
  }, onClose);

  return (
    <DialogFrame
      title="Process group"
      width={680}
      dirty={dirty}
      onClose={onClose}
      submit={{ ...submit, disabled: !values.name.trim() }}
    >
      <SimpleGrid cols={2}>
        <TextInput label="Name" data-autofocus {...text("name")} />
        <Choice
          label="Parameter context"
          options={[NO_CONTEXT, ...contexts]}
          value={values.contextId}
          onChange={(contextId) => set({ contextId })}
        />
        <Choice
          label="FlowFile concurrency"
          description="How FlowFiles enter by input ports"
          options={CONCURRENCY}
          value={values.flowfileConcurrency}
          onChange={(flowfileConcurrency) => set({ flowfileConcurrency })}
        />
        <Choice
          label="Outbound policy"
          description="How they leave by output ports"
          options={OUTBOUND}
          value={values.flowfileOutboundPolicy}
          onChange={(flowfileOutboundPolicy) => set({ flowfileOutboundPolicy })}
        />
      </SimpleGrid>
      <Textarea label="Comments" autosize minRows={2} maxRows={10} {...text("comments")} />
      <Divider label="Defaults for new connections" labelPosition="left" />
      <QueueLimits
        count={values.defaultBackPressureObjectThreshold}
        onCount={(defaultBackPressureObjectThreshold) => set({ defaultBackPressureObjectThreshold })}
        size={text("defaultBackPressureDataSizeThreshold")}
        expiration={text("defaultFlowFileExpiration")}
      />
    </DialogFrame>
  );
}
