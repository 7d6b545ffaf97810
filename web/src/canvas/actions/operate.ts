import {
  IconBan,
  IconBolt,
  IconEraser,
  IconHandStop,
  IconPlayerPlay,
  IconPlayerStop,
  IconPlayerTrackNext,
  IconPlugConnected,
} from "@tabler/icons-react";
import type { Action } from "../../actions/action";
import { figuresOf } from "../../live/store";
import { confirmAndEmpty } from "../../queue/confirmAndEmpty";
import { enableAllServices } from "../../services/services";
import { canRequest, request, runOnce, runStatusOf, terminate } from "../edits/operate";
import { soleBox, soleWire } from "../state/selection";
import { on, targetGroupId } from "./forSelection";

const requesting = (state: Parameters<typeof request>[0]) => ({
  when: () => canRequest(state),
  run: () => request(state),
});

/** A running one is never idle, or Terminate would come and go in an open menu. */
function soleProcessor(wanted: "idle" | "at work") {
  const box = soleBox("PROCESSOR");
  if (!box) return undefined;
  const status = runStatusOf(box);
  const isAtWork = status === "Running" || Boolean(figuresOf(box.id).activeThreadCount);
  return (wanted === "at work" ? isAtWork : !isAtWork && status === "Stopped") ? box : undefined;
}

const ifQueued = (id: string | undefined) => (id && figuresOf(id).flowFilesQueued ? id : undefined);

export const operateActions = {
  start: { label: "Start", icon: IconPlayerPlay, keys: ["mod+enter"], ...requesting("RUNNING") },
  stop: { label: "Stop", icon: IconPlayerStop, keys: ["mod+."], ...requesting("STOPPED") },
  runOnce: {
    label: "Run once",
    icon: IconPlayerTrackNext,
    keys: ["shift+enter"],
    ...on(() => soleProcessor("idle"), runOnce),
  },
  terminate: { label: "Terminate", icon: IconHandStop, ...on(() => soleProcessor("at work"), terminate) },
  enable: { label: "Enable", icon: IconBolt, keys: ["shift+e"], ...requesting("ENABLED") },
  disable: { label: "Disable", icon: IconBan, keys: ["shift+d"], ...requesting("DISABLED") },
  enableServices: { label: "Enable all services", icon: IconPlugConnected, ...on(targetGroupId, enableAllServices) },
  emptyQueue: {
    label: "Empty the queue",
    icon: IconEraser,
    isDestructive: true,
    ...on(
      () => ifQueued(soleWire()?.id),
      (id) => confirmAndEmpty("connection", id),
    ),
  },
  emptyQueues: {
    label: "Empty all queues",
    icon: IconEraser,
    isDestructive: true,
    ...on(
      () => ifQueued(targetGroupId()),
      (id) => confirmAndEmpty("group", id),
    ),
  },
} satisfies Record<string, Action>;
