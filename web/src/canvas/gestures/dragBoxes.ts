import type { OnNodeDrag, OnNodesChange } from "@xyflow/react";
import { attempt } from "../../actions/action";
import { edit, named } from "../edits/batch";
import { splice } from "../edits/connect";
import { placement, showMoved } from "../edits/move";
import { moveInto } from "../edits/structure";
import { centreOf } from "../model/geometry";
import type { Box, Point } from "../model/types";
import { select } from "../state/selection";
import { boxById, canvas, useCanvas, wireById } from "../state/store";
import { hold } from "../state/sync";
import { toCanvas } from "../state/view";
import { boxAt, wireAt } from "./hitTest";
import { screenPointOf } from "./trackDrag";

let release: (() => void) | undefined;

/** Takes in what React Flow reports of selecting and dragging. */
export const onNodesChange: OnNodesChange<Box> = (changes) => {
  const selected = new Set(canvas().selected);
  const positions = new Map<string, Point>();
  let isSelectionChanged = false;
  for (const change of changes) {
    if (change.type === "position" && change.position) positions.set(change.id, change.position);
    if (change.type === "select") {
      selected[change.selected ? "add" : "delete"](change.id);
      isSelectionChanged = true;
    }
  }
  if (isSelectionChanged) select(selected);
  if (positions.size > 0) showMoved(positions);
};

function isLoose({ id, type, data }: Box): boolean {
  const canPassOn = type !== "PROCESS_GROUP" && data.takesInput && data.givesOutput;
  return Boolean(canPassOn) && !canvas().wires.some(({ from, to }) => from === id || to === id);
}

export const onNodeDragStart: OnNodeDrag<Box> = () => {
  release ??= hold();
};

export const onNodeDrag: OnNodeDrag<Box> = (event, box, dragged) => {
  const pointer = toCanvas(screenPointOf("touches" in event ? (event.touches[0] as Touch) : event));
  const group = boxAt(pointer, ({ id, type }) => type === "PROCESS_GROUP" && !dragged.some((box) => box.id === id));
  const wire = dragged.length === 1 && isLoose(box) ? wireAt(centreOf(box)) : undefined;
  useCanvas.setState({ dropTarget: (group ?? wire)?.id });
};

function drop(box: Box, dragged: Box[], target = ""): Promise<unknown> {
  const [group, wire] = [boxById(target), wireById(target)];
  if (group) return moveInto({ id: group.id, name: group.data.name }, dragged);
  const move = placement("Move", dragged);
  if (!wire) return edit(move);
  return splice(
    wire,
    { id: box.id, relationships: box.data.relationships },
    { ...move, label: `Insert ${named([box])}` },
  );
}

/** Saves the move. On a group it moves the boxes inside, and on a wire it splices in an unconnected box. */
export const onNodeDragStop: OnNodeDrag<Box> = (_event, box, dragged) => {
  void attempt(() => drop(box, dragged, canvas().dropTarget));
  useCanvas.setState({ dropTarget: undefined });
  release?.();
  release = undefined;
};
