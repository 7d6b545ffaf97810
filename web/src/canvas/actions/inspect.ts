import { IconChartLine, IconDatabase, IconEye, IconList } from "@tabler/icons-react";
import type { Action } from "../../actions/action";
import { bulletinActions } from "../../bulletins/actions";
import { provenanceActions } from "../../provenance/actions";
import { openDialog } from "../../shell/navigation";
import { type Component, showHistory } from "../../statusHistory/subject";
import { hasSelection, soleBox, soleWire } from "../state/selection";
import { canvas } from "../state/store";
import { on } from "./forSelection";

const processorTab = (tab: string) =>
  on(
    () => soleBox("PROCESSOR"),
    ({ id }) => openDialog({ kind: "processor", id, tab }),
  );

const COLLECTIONS = {
  PROCESSOR: "processors",
  PROCESS_GROUP: "process-groups",
  REMOTE_PROCESS_GROUP: "remote-process-groups",
  INPUT_PORT: "input-ports",
  OUTPUT_PORT: "output-ports",
  FUNNEL: undefined,
  LABEL: undefined,
} as const;

function componentWithHistory(): Component | undefined {
  if (!hasSelection()) return { collection: "process-groups", id: canvas().group.id };
  const [box, wire] = [soleBox(), soleWire()];
  if (wire) return { collection: "connections", id: wire.id };
  const collection = box && COLLECTIONS[box.type];
  return box && collection && { collection, id: box.id };
}

/** Ways to look into the selection, or into the open group. Each that applies is in the context menu. */
export const inspectActions = {
  queue: {
    label: "List the queue",
    icon: IconList,
    keys: ["q"],
    ...on(soleWire, ({ id }) => openDialog({ kind: "queue", id })),
  },
  ...bulletinActions,
  preview: { label: "Preview", icon: IconEye, keys: ["p"], ...processorTab("preview") },
  history: { label: "Status history", icon: IconChartLine, keys: ["s"], ...on(componentWithHistory, showHistory) },
  state: { label: "View state", icon: IconDatabase, ...processorTab("state") },
  ...provenanceActions,
} satisfies Record<string, Action>;
