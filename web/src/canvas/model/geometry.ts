import type { Rect } from "@xyflow/react";
import { GRID, KINDS, type Kind } from "./kinds";
import type { Box, Point } from "./types";

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });
export const between = (a: Point, b: Point, share = 0.5): Point => plus(a, times(minus(b, a), share));
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const snap = ({ x, y }: Point): Point => ({ x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID });

export const rectOf = ({ position, width, height }: Box): Rect => ({ ...position, width, height });
export const middleOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });
export const centreOf = (box: Box): Point => middleOf(rectOf(box));

export function overlap(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

export function contains(rect: Rect, point: Point): boolean {
  return overlap(rect, { ...point, width: 0, height: 0 });
}

export function grown({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function cornersOf({ position, width, height }: Box): Point[] {
  return [position, plus(position, { x: width, y: height })];
}

export function boundsOf(points: Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Where a line from the box's centre towards a point leaves the box. */
export function edgeTowards(box: Box, point: Point): Point {
  const centre = centreOf(box);
  const { x, y } = minus(point, centre);
  return between(centre, point, Math.min(1, box.width / 2 / Math.abs(x), box.height / 2 / Math.abs(y)));
}

export function distanceToSegment(point: Point, a: Point, b: Point): number {
  const [along, away] = [minus(b, a), minus(point, a)];
  const share = (along.x * away.x + along.y * away.y) / (distance(a, b) ** 2 || 1);
  return distance(point, between(a, b, Math.max(0, Math.min(1, share))));
}

export function positionAround(kind: Kind, centre: Point): Point {
  return snap(minus(centre, { x: KINDS[kind].width / 2, y: KINDS[kind].height / 2 }));
}
