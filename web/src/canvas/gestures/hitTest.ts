import { contains, distance, rectOf } from "../model/geometry";
import { nearestStretch, routeOf } from "../model/route";
import type { Box, Point, Wire } from "../model/types";
import { canvas, endsOf } from "../state/store";

const WIRE_REACH = 24;
const LABEL_REACH = 48;

/** The uppermost box at a point. Labels are backdrops, and do not count. */
export function boxAt(point: Point, isCandidate: (box: Box) => boolean = () => true): Box | undefined {
  return canvas().boxes.findLast((box) => box.type !== "LABEL" && contains(rectOf(box), point) && isCandidate(box));
}

export function wireAt(point: Point): Wire | undefined {
  return canvas().wires.find((wire) => {
    const ends = endsOf(wire);
    const route = ends && routeOf(wire, ...ends);
    return route && (nearestStretch(route, point).gap < WIRE_REACH || distance(route.label, point) < LABEL_REACH);
  });
}
