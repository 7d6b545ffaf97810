import { newId } from "../../api/client";
import { askName } from "../../overlay/prompts";
import { boundsOf, centreOf, middleOf, positionAround } from "../model/geometry";
import type { Box, Crumb, Wire } from "../model/types";
import { select, selectedBoxes, selectedWires } from "../state/selection";
import { canvas } from "../state/store";
import { byKind, edit, named } from "./batch";

const idsOf = (items: { id: string }[]) => items.map(({ id }) => id);

export async function rename(box: Box): Promise<void> {
  const name = await askName({ title: "Rename", verb: "Rename", initial: box.data.name });
  if (name) await edit({ label: `Rename ${named([box])}`, update: byKind([box], ({ id }) => ({ id, name })) });
}

/** An empty colour means the usual look. */
export function paint(boxes: Box[], colour: string): Promise<unknown> {
  const update = byKind(boxes, ({ id, data }) => {
    const { "background-color": _old, ...style } = data.style ?? {};
    return { id, style: colour ? { ...style, "background-color": colour } : style };
  });
  return edit({ label: `Colour ${named(boxes)}`, update });
}

export function deleteSelected(): Promise<unknown> {
  const [boxes, wires] = [selectedBoxes(), selectedWires()];
  const what = boxes.length > 0 ? named(boxes) : wires.length > 1 ? `${wires.length} connections` : "a connection";
  return edit({ label: `Delete ${what}`, delete: idsOf([...wires, ...boxes]) });
}

/** The wires into a box, and the only one out of it, if it is such a link in a chain. */
export function chainThrough({ id }: Box): { incoming: Wire[]; outgoing: Wire } | undefined {
  const others = canvas().wires.filter(({ from, to }) => from !== to);
  const incoming = others.filter(({ to }) => to === id);
  const [outgoing, ...more] = others.filter(({ from }) => from === id);
  return outgoing && more.length === 0 && incoming.length > 0 ? { incoming, outgoing } : undefined;
}

export function deleteAndRejoin(box: Box): Promise<unknown> | undefined {
  const chain = chainThrough(box);
  if (!chain) return;
  const connections = chain.incoming.map(({ id }) => ({
    id,
    destination: { id: chain.outgoing.destinationId },
    bends: [],
  }));
  return edit({ label: `Delete ${named([box])}`, update: { connections }, delete: [box.id] });
}

export async function groupSelected(): Promise<void> {
  const boxes = selectedBoxes();
  const name = await askName({ title: `Group ${named(boxes)}`, verb: "Group" });
  if (!name) return;
  const id = newId();
  const position = positionAround("PROCESS_GROUP", middleOf(boundsOf(boxes.map(centreOf))));
  await edit({
    label: `Group ${named(boxes)}`,
    create: { processGroups: [{ id, name, position }] },
    move: { ids: idsOf(boxes), groupId: id },
  });
  select([id]);
}

export function moveInto(group: Crumb, boxes: Box[]): Promise<unknown> {
  return edit({ label: `Move ${named(boxes)} to ${group.name}`, move: { ids: idsOf(boxes), groupId: group.id } });
}
