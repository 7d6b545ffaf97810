import { IconDots, IconLayoutAlignCenter, IconPlus } from "@tabler/icons-react";
import type { MenuEntry } from "../../actions/ActionMenuItems";
import { addActions as add } from "./add";
import { arrangeActions as arrange } from "./arrange";
import { editActions as edit } from "./edit";
import { inspectActions as inspect } from "./inspect";
import { openActions as open } from "./open";
import { operateActions as operate } from "./operate";
import { viewActions as view } from "./view";

export const CANVAS_ACTIONS = {
  Add: add,
  Run: operate,
  Open: open,
  Edit: edit,
  Inspect: inspect,
  Arrange: arrange,
  View: view,
};

const running = [operate.start, operate.stop, operate.runOnce, operate.terminate, operate.enable, operate.disable];
const groupTools = [open.services, operate.enableServices, open.setUp, open.downloadJson, open.downloadYaml, open.link];

export const BACKGROUND_MENU: MenuEntry[][] = [
  [
    add.PROCESSOR,
    {
      label: "Add something else",
      icon: IconPlus,
      actions: [add.INPUT_PORT, add.OUTPUT_PORT, add.PROCESS_GROUP, add.FUNNEL, add.LABEL, add.example],
    },
    add.import,
    edit.paste,
  ],
  running,
  Object.values(inspect),
  [open.configure, arrange.layOut, open.leave, { label: "More", icon: IconDots, actions: groupTools }],
  [operate.emptyQueues],
];

export const SELECTION_MENU: MenuEntry[][] = [
  [open.enter, open.configure],
  running,
  Object.values(inspect),
  [add.next, add.insert, add.connect, arrange.straighten],
  [
    edit.rename,
    edit.colour,
    {
      label: "Align",
      icon: IconLayoutAlignCenter,
      actions: [arrange.column, arrange.row, arrange.spaceDown, arrange.spaceAcross],
    },
    edit.group,
    edit.copy,
    { label: "More", icon: IconDots, actions: [edit.duplicate, edit.moveOut, ...groupTools] },
  ],
  [operate.emptyQueue, operate.emptyQueues, edit.rejoin, edit.delete],
];
