import { Text, Textarea, TextInput } from "@mantine/core";
import { api, body } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import { revisionOf, useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { StateBadge } from "../widgets/StateBadge";
import { sentence } from "../widgets/words";

export default function PortDialog({ kind, id, onClose }: DialogProps & { kind: "input-port" | "output-port" }) {
  const [path, params] = [`/${kind}s/{id}` as const, { path: { id } }];
  const entity = useSubject([kind, id], () => body(api.GET(path, { params })));
  const { values, changes, dirty, text } = useDraft(entity.component);
  const submit = useSubmit(
    () => api.PUT(path, { params, body: { revision: revisionOf(entity), component: { id, ...changes } } }),
    onClose,
  );
  const problems = values.validationErrors ?? [];
  return (
    <DialogFrame
      title={kind === "input-port" ? "Input port" : "Output port"}
      heading={<StateBadge state={values.state} invalid={problems.length > 0} />}
      dirty={dirty}
      onClose={onClose}
      submit={{ ...submit, disabled: !values.name.trim() }}
    >
      <TextInput label="Name" data-autofocus {...text("name")} />
      <Textarea label="Comments" autosize minRows={3} maxRows={12} {...text("comments")} />
      {problems.map((problem) => (
        <Text key={problem} size="sm" c="var(--warn)">
          {sentence(problem)}
        </Text>
      ))}
    </DialogFrame>
  );
}
