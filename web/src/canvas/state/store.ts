import type { Rect } from "@xyflow/react";
import { create } from "zustand";
import { clientId, type Schema } from "../../api/client";
import type { Box, Crumb, Point, Wire } from "../model/types";

interface Canvas {
  group: Crumb;
  /** The groups around it, outermost first. */
  ancestors: Crumb[];
  boxes: Box[];
  wires: Wire[];
  revisions: Map<string, Schema<"RevisionDTO">>;
  /** Ids of boxes and wires. */
  selected: ReadonlySet<string>;
  /** The box or wire that would take what is being dragged. */
  dropTarget?: string;
  /** A wire that is being drawn. */
  draft?: { start: Point; end: Point };
  /** Where a component that is being dragged in would land. */
  ghost?: Rect;
}

/** The open group: as the server last told of it, with the user's gestures shown ahead of its answer. */
export const useCanvas = create<Canvas>(() => ({
  group: { id: "root", name: "" },
  ancestors: [],
  boxes: [],
  wires: [],
  revisions: new Map(),
  selected: new Set(),
}));

export const canvas = useCanvas.getState;

const indexes = new WeakMap<Box[], Map<string, Box>>();

export function boxById(id: string, boxes = canvas().boxes): Box | undefined {
  const index = indexes.get(boxes) ?? new Map(boxes.map((box) => [box.id, box]));
  indexes.set(boxes, index);
  return index.get(id);
}

export function wireById(id: string): Wire | undefined {
  return canvas().wires.find((wire) => wire.id === id);
}

export function endsOf(wire: Wire, boxes = canvas().boxes): [Box, Box] | undefined {
  const [from, to] = [boxById(wire.from, boxes), boxById(wire.to, boxes)];
  return from && to && [from, to];
}

/** The wires that have both ends among the boxes. */
export function wiresAmong(boxes: Box[]): Wire[] {
  const ids = new Set(boxes.map(({ id }) => id));
  return canvas().wires.filter(({ from, to }) => ids.has(from) && ids.has(to));
}

export function revisionOf(id: string): Schema<"RevisionDTO"> {
  return { clientId, version: canvas().revisions.get(id)?.version ?? 0 };
}
