import { Text, TextInput } from "@mantine/core";
import { api, body } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import { useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { showNotice } from "../shell/notify";
import { plural } from "../widgets/words";

export function ReplaceDialog({ groupId, find, onClose }: { groupId: string; find: string; onClose: () => void }) {
  const { values, text } = useDraft({ find, replace: find });
  const submit = useSubmit(async () => {
    const params = { path: { id: groupId } };
    const { changed } = await body(api.POST("/process-groups/{id}/replace-text", { params, body: values }));
    if (changed === 0)
      throw new Error("No value holds this text. If it is made of several parts, look for one of them.");
    showNotice(`Changed ${plural(changed, "value")}.`);
  }, onClose);
  return (
    <DialogFrame
      title="Replace everywhere"
      width={560}
      onClose={onClose}
      submit={{ ...submit, label: "Replace", disabled: !values.find || values.find === values.replace }}
    >
      <Text size="sm" c="dimmed">
        In the properties and parameters of this group and all inside it. Secrets are left alone, and one undo takes it
        back.
      </Text>
      <TextInput label="Find" description="Shorten it to replace only a host or a parent folder." {...text("find")} />
      <TextInput label="Replace with" data-autofocus {...text("replace")} />
    </DialogFrame>
  );
}
