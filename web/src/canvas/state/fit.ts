import { getViewportForBounds, type Rect, type Viewport } from "@xyflow/react";
import { boundsOf, contains, cornersOf, plus, times } from "../model/geometry";
import type { Box } from "../model/types";
import { wiresAmong } from "./store";

export const MIN_ZOOM = 0.04;

/** Room for the toolbars. */
const PADDING = { top: "76px", bottom: "32px", left: "48px", right: "48px" } as const;

/** The bottom right corner, which the minimap covers. */
const CORNER = { width: 240, height: 184 };

/** The largest view, up to actual size, in which nothing covers any of the boxes. */
export function viewportFitting(boxes: Box[], { width, height }: Rect): Viewport {
  if (boxes.length === 0) return { x: 0, y: 0, zoom: 1 };
  const points = [...boxes.flatMap(cornersOf), ...wiresAmong(boxes).flatMap(({ bends }) => bends)];
  const fit = (room: object) =>
    getViewportForBounds(boundsOf(points), width, height, MIN_ZOOM, 1, { ...PADDING, ...room });
  const whole = fit({});
  const corner = { x: width - CORNER.width, y: height - CORNER.height, ...CORNER };
  if (!points.some((point) => contains(corner, plus(whole, times(point, whole.zoom))))) return whole;
  const [beside, above] = [fit({ right: `${CORNER.width}px` }), fit({ bottom: `${CORNER.height}px` })];
  return beside.zoom > above.zoom ? beside : above;
}
