import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconClipboard,
  IconCopy,
  IconCopyPlus,
  IconCursorText,
  IconFolderUp,
  IconPalette,
  IconSelectAll,
  IconStack2,
  IconTrash,
  IconTrashX,
  IconX,
} from "@tabler/icons-react";
import type { Action } from "../../actions/action";
import { systemClipboard } from "../../shell/clipboard";
import { askColour } from "../chrome/ColourDialog";
import { copy, duplicate, paste } from "../edits/clipboard";
import { step } from "../edits/history";
import {
  chainThrough,
  deleteAndRejoin,
  deleteSelected,
  groupSelected,
  moveInto,
  paint,
  rename,
} from "../edits/structure";
import { colourOf } from "../model/looks";
import { hasSelection, select, selectedBoxes, soleBox } from "../state/selection";
import { canvas } from "../state/store";
import { pointerPosition } from "../state/view";
import { on } from "./forSelection";

const hasBoxes = () => selectedBoxes().length > 0;
const paintable = () => selectedBoxes("PROCESSOR", "LABEL");

function soleLink() {
  const box = soleBox();
  return box && chainThrough(box) && box;
}

export const editActions = {
  undo: { label: "Undo", icon: IconArrowBackUp, keys: ["mod+z"], run: () => step("undo") },
  redo: { label: "Redo", icon: IconArrowForwardUp, keys: ["mod+shift+z", "mod+y"], run: () => step("redo") },
  copy: { label: "Copy", icon: IconCopy, keys: ["mod+c"], when: hasBoxes, run: copy },
  paste: {
    label: "Paste",
    icon: IconClipboard,
    keys: ["mod+v"],
    async run() {
      const origin = pointerPosition();
      await paste(await systemClipboard().readText(), origin);
    },
  },
  duplicate: { label: "Duplicate", icon: IconCopyPlus, keys: ["mod+d"], when: hasBoxes, run: duplicate },
  rename: {
    label: "Rename",
    icon: IconCursorText,
    keys: ["f2"],
    ...on(() => soleBox("PROCESSOR", "PROCESS_GROUP", "INPUT_PORT", "OUTPUT_PORT"), rename),
  },
  colour: {
    label: "Change colour",
    icon: IconPalette,
    keys: ["shift+c"],
    when: () => paintable().length > 0,
    async run() {
      const boxes = paintable();
      const colour = await askColour(colourOf(boxes[0]?.data.style));
      if (colour !== undefined) await paint(boxes, colour);
    },
  },
  group: { label: "Group", icon: IconStack2, keys: ["mod+g"], when: hasBoxes, run: groupSelected },
  moveOut: {
    label: "Move to the parent group",
    icon: IconFolderUp,
    keys: ["mod+shift+g"],
    ...on(
      () => (hasBoxes() ? canvas().ancestors.at(-1) : undefined),
      (parent) => moveInto(parent, selectedBoxes()),
    ),
  },
  delete: {
    label: "Delete",
    icon: IconTrash,
    keys: ["delete", "backspace"],
    isDestructive: true,
    when: hasSelection,
    run: deleteSelected,
  },
  rejoin: {
    label: "Delete and rejoin",
    icon: IconTrashX,
    keys: ["shift+delete"],
    isDestructive: true,
    ...on(soleLink, deleteAndRejoin),
  },
  selectAll: {
    label: "Select all",
    icon: IconSelectAll,
    keys: ["mod+a"],
    run: () => select(canvas().boxes.map(({ id }) => id)),
  },
  selectNone: { label: "Select nothing", icon: IconX, keys: ["escape"], when: hasSelection, run: () => select([]) },
} satisfies Record<string, Action>;
