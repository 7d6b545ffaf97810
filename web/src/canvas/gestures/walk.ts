import { centreOf, minus } from "../model/geometry";
import type { Point } from "../model/types";
import { canvas } from "../state/store";
import { placeOf, reveal, viewCentre } from "../state/view";

/** Selects the nearest box in a direction; with nothing selected, the one nearest to the middle of the view. */
export function selectNeighbour(direction: Point): void {
  const { boxes, selected } = canvas();
  const origin = placeOf([...selected][0] ?? "");
  const costOf = (point: Point) => {
    const { x, y } = minus(point, origin ?? viewCentre());
    if (!origin) return Math.hypot(x, y);
    const ahead = x * direction.x + y * direction.y;
    const aside = Math.abs(x * direction.y - y * direction.x);
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  };
  const [nearest] = boxes
    .map((box) => ({ id: box.id, cost: costOf(centreOf(box)) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost);
  if (nearest) reveal(nearest.id);
}
