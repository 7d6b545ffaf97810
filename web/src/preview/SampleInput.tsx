import { Group, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { CodeInput } from "../editor/CodeInput";
import { PairsInput } from "../editor/PairsInput";
import { formatBytes } from "../live/format";
import { listFlowFiles } from "../queue/flowFiles";
import { Choice } from "../widgets/Choice";
import { type Sample, TYPED } from "./useSample";

const NEXT = { value: "next", label: "The next one" };

function QueuedChoice({ queueId, sample }: { queueId: string; sample: Sample }) {
  const { data } = useQuery({
    queryKey: ["first flowfiles", queueId],
    queryFn: () => listFlowFiles(queueId, { limit: 100 }),
  });
  const options = (data?.flowFileSummaries ?? []).map(({ uuid, position, filename, size }) => ({
    value: uuid,
    label: `${position}. ${filename}`,
    description: formatBytes(size),
  }));
  return (
    <Choice
      aria-label="FlowFile"
      options={[NEXT, ...options]}
      value={sample.uuid ?? NEXT.value}
      onChange={(uuid) => sample.choose({ queueId, uuid: uuid === NEXT.value ? undefined : uuid })}
    />
  );
}

/** Chooses a queued FlowFile, or takes one that is typed in. */
export function SampleInput({ sample }: { sample: Sample }) {
  const queues = sample.queues.map(({ id, from }) => ({ value: id, label: `Queued from ${from}` }));
  return (
    <Stack gap={6}>
      {queues.length > 0 && (
        <Group grow gap={6}>
          <Choice
            aria-label="Input"
            options={[...queues, { value: TYPED, label: "A sample that I type" }]}
            value={sample.queue?.id ?? TYPED}
            onChange={(queueId) => sample.choose({ queueId })}
          />
          {sample.queue && <QueuedChoice queueId={sample.queue.id} sample={sample} />}
        </Group>
      )}
      {!sample.queue && (
        <>
          <CodeInput
            label="Sample content"
            placeholder="Type or paste sample content"
            minLines={2}
            value={sample.text}
            onChange={sample.setText}
          />
          <PairsInput pairs={sample.pairs} onChange={sample.setPairs} />
        </>
      )}
    </Stack>
  );
}
