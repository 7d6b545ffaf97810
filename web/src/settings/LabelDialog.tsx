import { Textarea } from "@mantine/core";
import { api, body } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import { revisionOf, useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { Choice } from "../widgets/Choice";

const SIZES = ["12px", "14px", "16px", "18px", "24px", "32px"];

export default function LabelDialog({ id, onClose }: DialogProps) {
  const params = { path: { id } };
  const entity = useSubject(["label", id], () => body(api.GET("/labels/{id}", { params })));
  const { values, changes, dirty, set, text } = useDraft(entity.component);
  const submit = useSubmit(
    () => api.PUT("/labels/{id}", { params, body: { revision: revisionOf(entity), component: { id, ...changes } } }),
    onClose,
  );
  const size = values.style?.["font-size"] ?? "12px";
  return (
    <DialogFrame title="Label" width={560} dirty={dirty} onClose={onClose} submit={submit}>
      <Textarea label="Text" autosize minRows={5} maxRows={16} data-autofocus {...text("label")} />
      <Choice
        label="Font size"
        w={140}
        options={Array.from(new Set([...SIZES, size]), (value) => ({ value, label: value }))}
        value={size}
        onChange={(chosen) => set({ style: { ...values.style, "font-size": chosen } })}
      />
    </DialogFrame>
  );
}
