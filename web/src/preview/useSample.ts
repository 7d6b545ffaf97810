import { useState } from "react";
import type { Schema } from "../api/client";
import { nameOf } from "../connection/ends";
import { useConnections } from "../connection/useConnections";
import { fromPairs, type Pair } from "../editor/PairsInput";
import type { Component } from "../form/component";

export type FlowFileSource = Schema<"FlowFileSource">;
export type Sample = ReturnType<typeof useSample>;

export const TYPED = "typed";

/** The FlowFile on which a form tries things: at first one that waits for the processor, or else one that is typed in. */
export function useSample({ id, groupId, input }: Component) {
  const takesInput = input !== undefined && input !== "INPUT_FORBIDDEN";
  const queues = (useConnections(takesInput ? groupId : undefined) ?? [])
    .filter(({ destinationId, status }) => destinationId === id && status.aggregateSnapshot.flowFilesQueued > 0)
    .map(({ id, component }) => ({ id, from: nameOf(component.source) }));
  const [chosen, choose] = useState<{ queueId: string; uuid?: string }>();
  const [pairs, setPairs] = useState<Pair[]>([{ name: "filename", value: "sample.txt" }]);
  const [text, setText] = useState("");

  const queue = chosen ? queues.find(({ id }) => id === chosen.queueId) : queues[0];
  const uuid = queue && chosen?.uuid;
  const source: FlowFileSource = queue ? { connectionId: queue.id, uuid } : { attributes: fromPairs(pairs), text };
  const origin = queue ? `${uuid ? "a" : "the next"} FlowFile from ${queue.from}` : "the sample under Preview";
  return { takesInput, queues, queue, uuid, choose, pairs, setPairs, text, setText, source, origin };
}
