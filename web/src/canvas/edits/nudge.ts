import { plus } from "../model/geometry";
import type { Point } from "../model/types";
import { selectedBoxes } from "../state/selection";
import { canvas } from "../state/store";
import { change } from "../state/sync";
import { type Batch, send } from "./batch";
import { placement, showMoved } from "./move";

const NUDGE_PAUSE_MS = 300;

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
