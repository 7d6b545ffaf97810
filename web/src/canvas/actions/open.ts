import {
  IconArrowBarToRight,
  IconArrowUp,
  IconChecklist,
  IconDownload,
  IconLink,
  IconPlug,
  IconSettings,
} from "@tabler/icons-react";
import type { Action } from "../../actions/action";
import type { Dialog } from "../../dialogs/dialog";
import { systemClipboard } from "../../shell/clipboard";
import { linkTo, openDialog, showGroup, showServices } from "../../shell/navigation";
import { showNotice } from "../../shell/notify";
import { download } from "../edits/files";
import { hasSelection, soleBox, soleWire } from "../state/selection";
import { canvas } from "../state/store";
import { on, targetGroupId } from "./forSelection";

const DIALOGS = {
  PROCESSOR: "processor",
  PROCESS_GROUP: "group",
  INPUT_PORT: "input-port",
  OUTPUT_PORT: "output-port",
  LABEL: "label",
  FUNNEL: undefined,
  REMOTE_PROCESS_GROUP: undefined,
} as const;

function settingsDialog(): Dialog | undefined {
  if (!hasSelection()) return { kind: "group", id: canvas().group.id };
  const [box, wire] = [soleBox(), soleWire()];
  if (wire) return { kind: "connection", id: wire.id };
  const kind = box && DIALOGS[box.type];
  return box && kind && { kind, id: box.id };
}

async function copyLink(): Promise<void> {
  await systemClipboard().writeText(linkTo(canvas().group.id, (soleBox() ?? soleWire())?.id));
  showNotice("Copied the link.");
}

/** Of those that share a key, the first that applies takes it. */
export const openActions = {
  enter: {
    label: "Enter the group",
    icon: IconArrowBarToRight,
    keys: ["enter"],
    ...on(
      () => soleBox("PROCESS_GROUP"),
      ({ id }) => showGroup(id),
    ),
  },
  configure: { label: "Configure", icon: IconSettings, keys: ["e", "enter"], ...on(settingsDialog, openDialog) },
  leave: {
    label: "Leave the group",
    icon: IconArrowUp,
    keys: ["u"],
    ...on(
      () => canvas().ancestors.at(-1),
      (parent) => showGroup(parent.id),
    ),
  },
  services: { label: "Controller services", icon: IconPlug, ...on(targetGroupId, showServices) },
  setUp: {
    label: "Finish set-up",
    icon: IconChecklist,
    ...on(targetGroupId, (id) => openDialog({ kind: "setup", id })),
  },
  downloadJson: {
    label: "Download for NiFi (JSON)",
    icon: IconDownload,
    ...on(targetGroupId, (id) => download(id, "json")),
  },
  downloadYaml: { label: "Download as YAML", icon: IconDownload, ...on(targetGroupId, (id) => download(id, "yaml")) },
  link: { label: "Copy link", icon: IconLink, run: copyLink },
} satisfies Record<string, Action>;
