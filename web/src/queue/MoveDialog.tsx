import { useState } from "react";
import { api, body, type Schema } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import { useSubmit } from "../dialogs/useChange";
import { useSubject } from "../dialogs/useSubject";
import { Choice, type Option } from "../widgets/Choice";
import { queued } from "./flowFiles";

function queuesIn(group: Schema<"ProcessGroupStatusSnapshotDTO">): Option[] {
  const own = (group.connectionStatusSnapshots ?? []).map(({ connectionStatusSnapshot: queue }) => ({
    value: queue.id,
    label: `${queue.sourceName} → ${queue.destinationName}`,
    description: [queue.name, `in ${group.name}`].filter(Boolean).join(", "),
  }));
  const inner = (group.processGroupStatusSnapshots ?? []).flatMap((entry) =>
    queuesIn(entry.processGroupStatusSnapshot),
  );
  return [...own, ...inner];
}

async function allQueues(): Promise<Option[]> {
  const params = { path: { id: "root" }, query: { recursive: true } };
  return queuesIn(
    (await body(api.GET("/flow/process-groups/{id}/status", { params }))).processGroupStatus.aggregateSnapshot,
  );
}

interface Props {
  queueId: string;
  uuid: string;
  onDone: () => void;
  onClose: () => void;
}

export function MoveDialog({ queueId, uuid, onDone, onClose }: Props) {
  const queues = useSubject(["queues"], allQueues).filter(({ value }) => value !== queueId);
  const [target, setTarget] = useState("");
  const submit = useSubmit(() => queued(queueId, uuid).move(target), onDone);
  return (
    <DialogFrame title="Move the FlowFile" onClose={onClose} submit={{ ...submit, label: "Move", disabled: !target }}>
      <Choice
        label="To the queue"
        data-autofocus
        placeholder="Type to search"
        nothingFoundMessage="No other queue"
        searchable
        openOnFocus={false}
        limit={100}
        options={queues}
        value={target || null}
        onChange={setTarget}
      />
    </DialogFrame>
  );
}
