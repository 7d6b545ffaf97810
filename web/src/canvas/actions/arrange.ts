import {
  IconArrowDown,
  IconArrowLeft,
  IconArrowRight,
  IconArrowUp,
  IconLayoutAlignCenter,
  IconLayoutAlignMiddle,
  IconLayoutDistributeHorizontal,
  IconLayoutDistributeVertical,
  IconLine,
  IconSitemap,
} from "@tabler/icons-react";
import type { Action } from "../../actions/action";
import { align, distribute } from "../edits/align";
import { saveShape } from "../edits/bends";
import { layOut } from "../edits/layOut";
import { nudge } from "../edits/nudge";
import { times } from "../model/geometry";
import { GRID } from "../model/kinds";
import { selectedBoxes, soleWire } from "../state/selection";
import { canvas } from "../state/store";
import { on } from "./forSelection";

export const DIRECTIONS = [
  { name: "up", place: "above", icon: IconArrowUp, vector: { x: 0, y: -1 } },
  { name: "down", place: "below", icon: IconArrowDown, vector: { x: 0, y: 1 } },
  { name: "left", place: "on the left", icon: IconArrowLeft, vector: { x: -1, y: 0 } },
  { name: "right", place: "on the right", icon: IconArrowRight, vector: { x: 1, y: 0 } },
];

const atLeast = (count: number) => () => selectedBoxes().length >= count;

export const arrangeActions = {
  layOut: {
    label: "Lay out automatically",
    icon: IconSitemap,
    keys: ["shift+l"],
    when: () => canvas().boxes.filter(({ type }) => type !== "LABEL").length > 1,
    run: layOut,
  },
  column: {
    label: "Align in a column",
    icon: IconLayoutAlignCenter,
    keys: ["v"],
    when: atLeast(2),
    run: () => align("x"),
  },
  row: { label: "Align in a row", icon: IconLayoutAlignMiddle, keys: ["h"], when: atLeast(2), run: () => align("y") },
  spaceDown: {
    label: "Space evenly down",
    icon: IconLayoutDistributeHorizontal,
    keys: ["shift+v"],
    when: atLeast(3),
    run: () => distribute("y"),
  },
  spaceAcross: {
    label: "Space evenly across",
    icon: IconLayoutDistributeVertical,
    keys: ["shift+h"],
    when: atLeast(3),
    run: () => distribute("x"),
  },
  straighten: {
    label: "Straighten",
    icon: IconLine,
    ...on(
      () => (soleWire()?.bends.length ? soleWire() : undefined),
      ({ id }) => saveShape(id, { bends: [], labelIndex: 0 }),
    ),
  },
  ...Object.fromEntries(
    DIRECTIONS.map(({ name, icon, vector }) => [
      name,
      {
        label: `Move ${name}`,
        icon,
        keys: [`shift+arrow${name}`],
        when: atLeast(1),
        run: () => nudge(times(vector, 2 * GRID)),
      },
    ]),
  ),
} satisfies Record<string, Action>;
