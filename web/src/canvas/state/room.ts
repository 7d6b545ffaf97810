import { grown, overlap, plus, positionAround, rectOf } from "../model/geometry";
import { KINDS, type Kind } from "../model/kinds";
import type { Point } from "../model/types";
import { canvas } from "./store";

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

export function freeGroupPosition(centre: Point): Point {
  return positionAround("PROCESS_GROUP", freeCentre("PROCESS_GROUP", centre));
}
