import { Alert, Badge, Box, Group, Text } from "@mantine/core";
import { IconFilterOff } from "@tabler/icons-react";
import { useState } from "react";
import type { Schema } from "../api/client";
import { ContentViewer } from "../content/ContentViewer";
import { formatBytes, formatCount } from "../live/format";
import { Empty } from "../widgets/Empty";
import { Pager } from "../widgets/Pager";
import { AttributeChanges } from "./AttributeChanges";

function Output({ output, before }: { output: Schema<"PreviewOutput">; before: Record<string, string> }) {
  const { base64, attributes } = output;
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const read = async (start: number, end: number) => bytes.slice(start, end);
  return (
    <>
      <Box mah={190} flex="none" style={{ overflow: "auto" }}>
        <AttributeChanges before={before} after={attributes} />
      </Box>
      <ContentViewer content={{ key: base64, size: bytes.length, attributes, read }} />
      {output.truncated && (
        <Text size="xs" c="dimmed">
          The first {formatBytes(bytes.length)} of {formatBytes(output.size)}
        </Text>
      )}
    </>
  );
}

/** The input as it was is of least interest, so it comes last. */
const isOriginal = ({ relationship }: Schema<"PreviewOutput">) => Number(/^original$/i.test(relationship));

export function PreviewResult({ preview }: { preview: Schema<"PreviewResult"> }) {
  const outputs = preview.outputs.toSorted((one, other) => isOriginal(one) - isOriginal(other));
  const { outputCount, problems, bulletins, input } = preview;
  const [chosen, setChosen] = useState(1);
  const number = Math.min(chosen, outputs.length);
  const output = outputs[number - 1];
  const messages = new Set([...problems, ...bulletins.map(({ message }) => message)]);
  return (
    <>
      {Array.from(messages, (message) => (
        <Alert key={message} color="orange" p="xs" flex="none">
          {message}
        </Alert>
      ))}
      {!output && messages.size === 0 && <Empty icon={IconFilterOff} title="No FlowFile comes out" />}
      {output && (
        <>
          <Group gap="xs">
            <Text size="sm">{outputCount > 1 ? `${number} of ${formatCount(outputCount)} goes to` : "Goes to"}</Text>
            <Badge
              variant="light"
              size="lg"
              tt="none"
              color={/^failure$/i.test(output.relationship) ? "red" : undefined}
            >
              {output.relationship}
            </Badge>
            <Pager noun="Output" total={outputs.length} value={number} onChange={setChosen} />
          </Group>
          <Output output={output} before={input?.attributes ?? {}} />
        </>
      )}
    </>
  );
}
