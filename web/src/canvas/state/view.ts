import { type ReactFlowInstance, type Rect, useViewportStore, type Viewport } from "@xyflow/react";
import { centreOf, contains, cornersOf, middleOf } from "../model/geometry";
import { routeOf } from "../model/route";
import type { Box, Point } from "../model/types";
import { viewportFitting } from "./fit";
import { select } from "./selection";
import { boxById, canvas, endsOf, wireById } from "./store";

/** The mounted canvas, for actions that run outside React. */
export const view: {
  flow?: ReactFlowInstance<Box>;
  element?: HTMLElement | null;
  banners?: HTMLElement | null;
  pointer?: Point;
} = {};

/** How much a box or wire shows at the present zoom. */
export type Detail = "full" | "names" | "shapes";

/** A group with more boxes gives up their names sooner, so that zooming out stays quick. */
const CROWD = 150;

export function useDetail(): Detail {
  const namesZoom = canvas().boxes.length > CROWD ? 0.25 : 0.12;
  return useViewportStore(({ transform: [, , zoom] }) =>
    zoom >= 0.5 ? "full" : zoom >= namesZoom ? "names" : "shapes",
  );
}

function screenRect(): Rect {
  const { x, y, width, height } = view.element?.getBoundingClientRect() ?? new DOMRect();
  return { x, y, width, height };
}

/** What the banners along the bottom leave free. */
function freeRect(): Rect {
  const rect = screenRect();
  return { ...rect, height: rect.height - (view.banners?.offsetHeight ?? 0) };
}

export function toCanvas(screenPoint: Point): Point {
  return view.flow?.screenToFlowPosition(screenPoint, { snapToGrid: false }) ?? screenPoint;
}

export function toScreen(point: Point): Point {
  return view.flow?.flowToScreenPosition(point) ?? point;
}

export function isInView(point: Point): boolean {
  return contains(screenRect(), toScreen(point));
}

export function viewCentre(): Point {
  return toCanvas(middleOf(screenRect()));
}

/** Where something new goes: under the mouse, if that is on the canvas. */
export function pointerPosition(): Point {
  return view.pointer ? toCanvas(view.pointer) : viewCentre();
}

export function zoomToFit(boxes = canvas().boxes): void {
  void view.flow?.setViewport(viewportFitting(boxes, freeRect()));
}

/** The centre of a box, or the label of a wire. */
export function placeOf(id: string): Point | undefined {
  const box = boxById(id);
  if (box) return centreOf(box);
  const wire = wireById(id);
  const ends = wire && endsOf(wire);
  return wire && ends && routeOf(wire, ...ends).label;
}

export function centreOn({ x, y }: Point, zoom = view.flow?.getZoom()): void {
  void view.flow?.setCenter(x, y, { zoom });
}

/** Selects a box or wire, and pans only if part of it is out of sight. */
export function reveal(id: string): void {
  select([id]);
  const [box, place] = [boxById(id), placeOf(id)];
  if (place && !(box ? cornersOf(box) : [place]).every(isInView)) centreOn(place);
}

const viewportKey = () => `millrace-view-${canvas().group.id}`;

export function rememberViewport(viewport: Viewport): void {
  sessionStorage.setItem(viewportKey(), JSON.stringify(viewport));
}

export function openingViewport(): Viewport {
  return JSON.parse(sessionStorage.getItem(viewportKey()) ?? "null") ?? viewportFitting(canvas().boxes, freeRect());
}
