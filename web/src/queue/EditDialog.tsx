import { Input, Text } from "@mantine/core";
import type { Content } from "../content/views";
import { DialogFrame } from "../dialogs/DialogFrame";
import { useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { CodeInput } from "../editor/CodeInput";
import { fromPairs, PairsInput, toPairs } from "../editor/PairsInput";
import { formatBytes } from "../live/format";
import { type FlowFile, HOLDING, queued } from "./flowFiles";

const LARGEST_TEXT = 1 << 20;

/** The content as text, or null if editing it as text could change bytes that the user did not touch. */
async function editableText({ size, read }: Content): Promise<string | null> {
  if (size > LARGEST_TEXT) return null;
  const bytes = size > 0 ? await read(0, size) : new Uint8Array();
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

function attributeChanges(before: Record<string, string>, after: Record<string, string>) {
  const removed = Object.keys(before).filter((name) => !Object.hasOwn(after, name));
  const set = Object.entries(after).filter(([name, value]) => before[name] !== value);
  return Object.fromEntries<string | null>([...removed.map((name) => [name, null] as const), ...set]);
}

interface Props {
  queueId: string;
  file: FlowFile;
  onDone: () => void;
  onClose: () => void;
}

export function EditDialog({ queueId, file, onDone, onClose }: Props) {
  const calls = queued(queueId, file.uuid);
  const { uuid: _, ...attributes } = file.attributes;
  const text = useSubject(["text", file.uuid], () => editableText(calls.content(file)), { changes: false });
  const { values, changes, dirty, set } = useDraft({ pairs: toPairs(attributes), text });
  const submit = useSubmit(
    () =>
      calls.retry({
        attributes: attributeChanges(attributes, fromPairs(values.pairs)),
        text: changes.text ?? undefined,
      }),
    onDone,
  );
  return (
    <DialogFrame
      title="Edit and retry"
      width={760}
      dirty={dirty}
      onClose={onClose}
      submit={{ ...submit, label: "Retry" }}
    >
      <Text size="sm" c="dimmed">
        {queueId === HOLDING
          ? "It goes back to the queue that it came from."
          : "It goes to the back of this queue, without a penalty."}
      </Text>
      <Input.Wrapper label="Content" labelElement="div">
        {values.text === null ? (
          <Text size="sm" c="dimmed">
            It stays as it is: only UTF-8 text of up to {formatBytes(LARGEST_TEXT)} can be edited.
          </Text>
        ) : (
          <CodeInput label="Content" minLines={6} value={values.text} onChange={(typed) => set({ text: typed })} />
        )}
      </Input.Wrapper>
      <Input.Wrapper label="Attributes" labelElement="div">
        <PairsInput pairs={values.pairs} onChange={(pairs) => set({ pairs })} />
      </Input.Wrapper>
    </DialogFrame>
  );
}
