import { snap } from "../model/geometry";
import { nearestStretch, type Route } from "../model/route";
import type { Point, Wire } from "../model/types";
import { useCanvas } from "../state/store";
import { edit } from "./batch";

export type Shape = Pick<Wire, "bends" | "labelIndex">;

/** Shows wires, by their ids, in new shapes, without saving. */
export function showShapes(shapes: Map<string, Shape>): void {
  const shaped = (wire: Wire) => (shapes.has(wire.id) ? { ...wire, ...shapes.get(wire.id) } : wire);
  useCanvas.setState(({ wires }) => ({ wires: wires.map(shaped) }));
}

export function saveShape(id: string, shape: Shape): Promise<unknown> {
  showShapes(new Map([[id, shape]]));
  const label = shape.bends.length > 0 ? "Bend a connection" : "Straighten a connection";
  return edit({ label, update: { connections: [{ id, ...shape }] } });
}

export function withBendAdded(route: Route, point: Point): Shape {
  const { index } = nearestStretch(route, point);
  const isBeforeLabel = route.bends.length > 0 && index <= route.labelIndex;
  return { bends: route.bends.toSpliced(index, 0, snap(point)), labelIndex: route.labelIndex + Number(isBeforeLabel) };
}

/** A straight wire gets its first bend this way. */
export function withBendMoved({ bends, labelIndex }: Route, index: number, point: Point): Shape {
  return { bends: bends.toSpliced(index, 1, snap(point)), labelIndex };
}

export function withBendRemoved({ bends, labelIndex }: Route, index: number): Shape {
  return { bends: bends.toSpliced(index, 1), labelIndex: Math.max(0, labelIndex - Number(index <= labelIndex)) };
}
