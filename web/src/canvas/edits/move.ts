import { boundsOf, centreOf, cornersOf, grown, minus, overlap, plus, rectOf, snap } from "../model/geometry";
import { KINDS, type Kind } from "../model/kinds";
import type { Box, Point, Wire } from "../model/types";
import { selectedBoxes } from "../state/selection";
import { boxById, canvas, useCanvas, wiresAmong } from "../state/store";
import { change } from "../state/sync";
import { type Batch, byKind, edit, named, send } from "./batch";

const NUDGE_PAUSE_MS = 300;

export function positionAround(kind: Kind, centre: Point): Point {
  return snap(minus(centre, { x: KINDS[kind].width / 2, y: KINDS[kind].height / 2 }));
}

/** The first place, going right from a point, where a new box covers no other. */
export function freeCentre(kind: Kind, wanted: Point): Point {
  const { width, height } = KINDS[kind];
  const taken = canvas()
    .boxes.filter(({ type }) => type !== "LABEL")
    .map((box) => grown(rectOf(box), 40));
  let centre = wanted;
  while (taken.some((rect) => overlap(rect, { ...positionAround(kind, centre), width, height }))) {
    centre = plus(centre, { x: 64, y: 0 });
  }
  return centre;
}

/** Shows boxes in new places, without saving. A wire's bends go along if both of its ends move. */
export function showMoved(positions: Map<string, Point>): void {
  const shiftOf = (id: string) => {
    const [box, position] = [boxById(id), positions.get(id)];
    return box && position && minus(position, box.position);
  };
  const carried = (wire: Wire) => {
    const shift = wire.bends.length > 0 && positions.has(wire.to) && shiftOf(wire.from);
    return shift ? { ...wire, bends: wire.bends.map((bend) => plus(bend, shift)) } : wire;
  };
  useCanvas.setState(({ boxes, wires }) => ({
    boxes: boxes.map((box) => (positions.has(box.id) ? { ...box, position: positions.get(box.id) as Point } : box)),
    wires: wires.map(carried),
  }));
}

/** The edit that saves where the boxes are shown. */
export function placement(verb: string, moved: Box[]): Batch {
  const boxes = moved.flatMap(({ id }) => boxById(id) ?? []);
  const connections = wiresAmong(boxes).map(({ id, bends, labelIndex }) => ({ id, bends, labelIndex }));
  return {
    label: `${verb} ${named(boxes)}`,
    update: { ...byKind(boxes, ({ id, position }) => ({ id, position })), connections },
  };
}

function moveSelected(verb: string, positionOf: (box: Box) => Point): Promise<unknown> {
  const boxes = selectedBoxes();
  showMoved(new Map(boxes.map((box) => [box.id, positionOf(box)])));
  return edit(placement(verb, boxes));
}

/** Puts the selected boxes' centres on one line: `x` makes a column, and `y` a row. */
export function align(axis: "x" | "y"): Promise<unknown> {
  const { x, y, width, height } = boundsOf(selectedBoxes().flatMap(cornersOf));
  const line = snap({ x: x + width / 2, y: y + height / 2 })[axis];
  return moveSelected("Align", (box) => ({ ...box.position, [axis]: box.position[axis] + line - centreOf(box)[axis] }));
}

export function distribute(axis: "x" | "y"): Promise<unknown> {
  const boxes = selectedBoxes().sort((a, b) => centreOf(a)[axis] - centreOf(b)[axis]);
  const bounds = boundsOf(boxes.map(centreOf));
  const step = (axis === "x" ? bounds.width : bounds.height) / (boxes.length - 1);
  return moveSelected("Space out", (box) => ({
    ...box.position,
    [axis]: box.position[axis] + bounds[axis] + boxes.indexOf(box) * step - centreOf(box)[axis],
  }));
}

let nudging: { batch: Batch; timer?: number; finish?: () => void; selected: ReadonlySet<string> } | undefined;

/** Moves the selection by a step. Steps in quick succession are saved, and undone, as one. */
export function nudge(step: Point): Promise<unknown> | undefined {
  const boxes = selectedBoxes();
  const { group, selected } = canvas();
  showMoved(new Map(boxes.map(({ id, position }) => [id, plus(position, step)])));
  const batch = placement("Move", boxes);
  const run = nudging?.selected === selected ? nudging : { batch, selected };
  nudging = run;
  run.batch = batch;
  clearTimeout(run.timer);
  run.timer = window.setTimeout(() => {
    if (nudging === run) nudging = undefined;
    run.finish?.();
  }, NUDGE_PAUSE_MS);
  if (run.finish) return;
  const paused = new Promise<void>((resolve) => {
    run.finish = resolve;
  });
  return change(() => paused.then(() => send(group.id, run.batch)));
}
