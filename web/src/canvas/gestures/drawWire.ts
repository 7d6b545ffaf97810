import type { PointerEvent } from "react";
import { showNotice } from "../../shell/notify";
import { addAfter } from "../edits/add";
import { named } from "../edits/batch";
import { canConnect, connect, redirect } from "../edits/connect";
import { contains, edgeTowards, rectOf } from "../model/geometry";
import type { Box, Point, Wire } from "../model/types";
import { useCanvas } from "../state/store";
import { isInView } from "../state/view";
import { boxAt } from "./hitTest";
import { trackDrag } from "./trackDrag";

function showDraft(source: Box, point: Point, lastBend?: Point): void {
  const target = boxAt(point, (box) => canConnect(source, box));
  const start = lastBend ?? edgeTowards(source, point);
  const end = target && target.id !== source.id ? edgeTowards(target, start) : point;
  useCanvas.setState({ draft: { start, end }, dropTarget: target?.id });
}

function refuse(target: Box): void {
  showNotice(
    target.type === "PROCESS_GROUP"
      ? `${target.data.name} has no input port.`
      : `Nothing can lead from here into ${named([target])}.`,
  );
}

/** Drags a new wire out of a box: onto another, back onto itself for a loop, or onto nothing to add the next step. */
export function drawWire(press: PointerEvent, source: Box): void {
  let hasLeft = false;
  trackDrag(press, {
    move(point) {
      hasLeft ||= !contains(rectOf(source), point);
      if (hasLeft) showDraft(source, point);
    },
    drop(point) {
      if (!hasLeft || !isInView(point)) return;
      const target = boxAt(point);
      if (!target) return addAfter(source, point);
      return canConnect(source, target) ? connect(source, target) : refuse(target);
    },
  });
}

/** Drags a wire's arrow to another box. */
export function dragWireEnd(press: PointerEvent, wire: Wire, source: Box): void {
  trackDrag(press, {
    move: (point) => showDraft(source, point, wire.bends.at(-1)),
    drop(point) {
      const target = boxAt(point);
      if (target) return canConnect(source, target) ? redirect(wire, target) : refuse(target);
    },
  });
}
