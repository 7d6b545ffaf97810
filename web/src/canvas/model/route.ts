import { between, centreOf, distance, distanceToSegment, edgeTowards, minus, plus, times } from "./geometry";
import type { Box, Point, Wire } from "./types";

const CORNER = 28;
const ARROW = 11;

/** The way that a wire takes. */
export interface Route {
  start: Point;
  bends: Point[];
  end: Point;
  label: Point;
  /** The bend that carries the label, if there are bends. */
  labelIndex: number;
}

/** Bends that keep a loop, or a second wire between two boxes, in sight though nobody has bent it. */
function impliedBends({ lane }: Wire, from: Box, to: Box): Point[] {
  if (from.id === to.id) {
    const side = plus(centreOf(from), { x: from.width / 2 + 96 + lane * 160, y: 0 });
    return [-40, 0, 40].map((y) => plus(side, { x: 0, y }));
  }
  if (lane === 0) return [];
  const [a, b] = [centreOf(from), centreOf(to)];
  const step = Math.ceil(lane / 2) * (lane % 2 ? 1 : -1);
  const isUpright = Math.abs(a.y - b.y) * 2 > Math.abs(a.x - b.x);
  return [plus(between(a, b), isUpright ? { x: step * 200, y: 0 } : { x: 0, y: step * 64 })];
}

export function routeOf(wire: Wire, from: Box, to: Box): Route {
  const isBent = wire.bends.length > 0;
  const bends = isBent ? wire.bends : impliedBends(wire, from, to);
  const labelIndex = isBent ? Math.min(wire.labelIndex, bends.length - 1) : Math.floor(bends.length / 2);
  const start = edgeTowards(from, bends[0] ?? centreOf(to));
  const end = edgeTowards(to, bends.at(-1) ?? centreOf(from));
  return { start, bends, end, labelIndex, label: bends[labelIndex] ?? between(start, end) };
}

/** The stretch of a route that passes closest to a point: 0 is the one before the first bend. */
export function nearestStretch({ start, bends, end }: Route, point: Point): { index: number; gap: number } {
  const gaps = [start, ...bends].map((corner, index) => distanceToSegment(point, corner, bends[index] ?? end));
  const gap = Math.min(...gaps);
  return { index: gaps.indexOf(gap), gap };
}

const at = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** SVG path data, with rounded corners. */
export function linePath(start: Point, bends: Point[], end: Point): string {
  const corners = bends.map((bend, index) => {
    const towards = (other: Point) => between(bend, other, Math.min(0.5, CORNER / distance(bend, other)));
    return `L${at(towards(bends[index - 1] ?? start))}Q${at(bend)} ${at(towards(bends[index + 1] ?? end))}`;
  });
  return `M${at(start)}${corners.join("")}L${at(end)}`;
}

export function arrowPath(tail: Point, tip: Point): string {
  const back = times(minus(tail, tip), ARROW / (distance(tail, tip) || 1));
  const side = times({ x: -back.y, y: back.x }, 0.45);
  return `M${at(tip)}L${at(plus(plus(tip, back), side))}L${at(minus(plus(tip, back), side))}Z`;
}
