import type { Kind } from "../model/kinds";
import type { Box, Wire } from "../model/types";
import { canvas, useCanvas } from "./store";

export function withSelection(boxes: Box[], selected: ReadonlySet<string>): Box[] {
  return boxes.map((box) =>
    Boolean(box.selected) === selected.has(box.id) ? box : { ...box, selected: !box.selected },
  );
}

export function select(ids: Iterable<string>): void {
  const selected = new Set(ids);
  useCanvas.setState(({ boxes }) => ({ selected, boxes: withSelection(boxes, selected) }));
}

export function toggleSelected(id: string): void {
  const selected = new Set(canvas().selected);
  if (!selected.delete(id)) selected.add(id);
  select(selected);
}

/** The selected boxes, or only those of some kinds. */
export function selectedBoxes(...kinds: Kind[]): Box[] {
  return canvas().boxes.filter((box) => box.selected && (kinds.length === 0 || kinds.includes(box.type)));
}

export function selectedWires(): Wire[] {
  const { wires, selected } = canvas();
  return wires.filter(({ id }) => selected.has(id));
}

export function hasSelection(): boolean {
  return selectedBoxes().length + selectedWires().length > 0;
}

/** The box, if it is all that is selected. */
export function soleBox(...kinds: Kind[]): Box | undefined {
  return selectedBoxes().length === 1 && selectedWires().length === 0 ? selectedBoxes(...kinds)[0] : undefined;
}

export function soleWire(): Wire | undefined {
  return selectedBoxes().length === 0 && selectedWires().length === 1 ? selectedWires()[0] : undefined;
}
