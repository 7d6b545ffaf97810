import type { PointerEvent as ReactPointerEvent } from "react";
import { attempt } from "../../actions/action";
import { distance } from "../model/geometry";
import type { Point } from "../model/types";
import { useCanvas } from "../state/store";
import { hold } from "../state/sync";
import { toCanvas } from "../state/view";

const THRESHOLD = 4;

export const screenPointOf = (event: { clientX: number; clientY: number }): Point => ({
  x: event.clientX,
  y: event.clientY,
});

interface Drag {
  move: (point: Point) => void;
  drop: (point: Point) => unknown;
}

/** Follows a press of the main button, in canvas coordinates, once it has become a drag. Escape gives it up. */
export function trackDrag(press: ReactPointerEvent, { move, drop }: Drag): void {
  if (press.button !== 0) return;
  const origin = screenPointOf(press);
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let release: (() => void) | undefined;

  function end() {
    listening.abort();
    useCanvas.setState({ draft: undefined, ghost: undefined, dropTarget: undefined });
    release?.();
  }

  function onMove(event: PointerEvent) {
    if (!release && distance(origin, screenPointOf(event)) < THRESHOLD) return;
    release ??= hold();
    move(toCanvas(screenPointOf(event)));
  }

  function onRelease(event: PointerEvent) {
    if (release) void attempt(() => drop(toCanvas(screenPointOf(event))));
    end();
  }

  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onRelease, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}
