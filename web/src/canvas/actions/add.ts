import {
  IconArrowRight,
  IconBulb,
  IconCornerDownRight,
  IconFileImport,
  IconRowInsertBottom,
} from "@tabler/icons-react";
import type { Action } from "../../actions/action";
import { type AddableKind, add, addAfter, addOnWire } from "../edits/add";
import { connect, pickDestination } from "../edits/connect";
import { addExample, pickExample } from "../edits/examples";
import { chooseFiles, importFiles } from "../edits/files";
import { centreOf, plus } from "../model/geometry";
import { KINDS } from "../model/kinds";
import { freeCentre } from "../state/room";
import { soleBox, soleWire } from "../state/selection";
import { placeOf, pointerPosition } from "../state/view";
import { on } from "./forSelection";

const STEP_GAP = 160;

function adding(kind: AddableKind, key: string): Action {
  const { noun, icon } = KINDS[kind];
  return { label: `Add ${noun}`, icon, keys: [key], run: () => add(kind, freeCentre(kind, pointerPosition())) };
}

function soleSource() {
  const box = soleBox();
  return box?.data.givesOutput ? box : undefined;
}

export const addActions = {
  PROCESSOR: adding("PROCESSOR", "a"),
  INPUT_PORT: adding("INPUT_PORT", "i"),
  OUTPUT_PORT: adding("OUTPUT_PORT", "o"),
  PROCESS_GROUP: adding("PROCESS_GROUP", "g"),
  FUNNEL: adding("FUNNEL", "f"),
  LABEL: adding("LABEL", "l"),
  next: {
    label: "Add the next step",
    icon: IconCornerDownRight,
    keys: ["n"],
    ...on(soleSource, (box) =>
      addAfter(box, freeCentre("PROCESSOR", plus(centreOf(box), { x: 0, y: box.height / 2 + STEP_GAP }))),
    ),
  },
  insert: {
    label: "Insert a processor",
    icon: IconRowInsertBottom,
    keys: ["n"],
    ...on(soleWire, (wire) =>
      addOnWire("PROCESSOR", wire, freeCentre("PROCESSOR", placeOf(wire.id) ?? pointerPosition())),
    ),
  },
  connect: {
    label: "Connect to…",
    icon: IconArrowRight,
    keys: ["c"],
    ...on(soleSource, async (source) => {
      const destination = await pickDestination(source);
      if (destination) await connect(source, destination);
    }),
  },
  import: {
    label: "Import a flow…",
    icon: IconFileImport,
    keys: ["mod+o"],
    async run() {
      const centre = pointerPosition();
      await importFiles(await chooseFiles(), centre);
    },
  },
  example: {
    label: "Add an example…",
    icon: IconBulb,
    async run() {
      const centre = pointerPosition();
      const id = await pickExample();
      if (id) await addExample(id, centre);
    },
  },
} satisfies Record<string, Action>;
