import { IconTimelineEvent, IconWaveSine } from "@tabler/icons-react";
import type { Action } from "../actions/action";
import { on } from "../canvas/actions/forSelection";
import { soleBox, soleWire } from "../canvas/state/selection";
import { showEvents, showTap } from "./links";

function subject() {
  const [box, wire] = [soleBox("PROCESSOR"), soleWire()];
  return box ? { component: box.id } : wire && { queue: wire.id };
}

export const provenanceActions = {
  tap: { label: "Tap", icon: IconWaveSine, keys: ["t"], ...on(soleWire, ({ id }) => showTap(id)) },
  provenance: { label: "View provenance", icon: IconTimelineEvent, keys: ["shift+p"], ...on(subject, showEvents) },
} satisfies Record<string, Action>;
