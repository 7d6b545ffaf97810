import { IconDatabase, IconEye, IconList } from "@tabler/icons-react";
import type { Action } from "../../actions/action";
import { provenanceActions } from "../../provenance/actions";
import { openDialog } from "../../shell/navigation";
import { soleBox, soleWire } from "../state/selection";
import { on } from "./forSelection";

const processorTab = (tab: string) =>
  on(
    () => soleBox("PROCESSOR"),
    ({ id }) => openDialog({ kind: "processor", id, tab }),
  );

/** Ways to look into the selection, or into the open group. Each that applies is in the context menu. */
export const inspectActions = {
  queue: {
    label: "List the queue",
    icon: IconList,
    keys: ["q"],
    ...on(soleWire, ({ id }) => openDialog({ kind: "queue", id })),
  },
  preview: { label: "Preview", icon: IconEye, keys: ["p"], ...processorTab("preview") },
  state: { label: "View state", icon: IconDatabase, ...processorTab("state") },
  ...provenanceActions,
} satisfies Record<string, Action>;
