import { newId } from "../../api/client";
import { askName } from "../../overlay/prompts";
import { openDialog } from "../../shell/navigation";
import { positionAround } from "../model/geometry";
import { KINDS, type Kind } from "../model/kinds";
import { simpleName } from "../model/read";
import type { Box, Point, Wire } from "../model/types";
import { boxById } from "../state/store";
import { reveal } from "../state/view";
import { type Changes, edit } from "./batch";
import { askForConnection, obviousConnection, splice } from "./connect";
import { type ProcessorType, pickType, relationshipsOf } from "./pickType";

export type AddableKind = Exclude<Kind, "REMOTE_PROCESS_GROUP">;

function newProcessor({ type }: ProcessorType, centre: Point) {
  return { id: newId(), type, name: simpleName(type), position: positionAround("PROCESSOR", centre) };
}

/** Asks for what a new component cannot do without. */
async function describe(kind: AddableKind, centre: Point) {
  const basics = { id: newId(), name: undefined, position: positionAround(kind, centre) };
  if (kind === "FUNNEL") return basics;
  if (kind === "LABEL")
    return { ...basics, width: KINDS.LABEL.width, height: KINDS.LABEL.height, style: { "font-size": "14px" } };
  if (kind === "PROCESSOR") {
    const type = await pickType();
    return type && newProcessor(type, centre);
  }
  const name = await askName({ title: `New ${KINDS[kind].noun}`, verb: "Add" });
  return name ? { ...basics, name } : undefined;
}

export async function add(kind: AddableKind, centre: Point): Promise<void> {
  const component = await describe(kind, centre);
  if (!component) return;
  const { list, noun } = KINDS[kind];
  await edit({ label: `Add ${component.name ?? `a ${noun}`}`, create: { [list]: [component] } });
  reveal(component.id);
  if (kind === "LABEL") openDialog({ kind: "label", id: component.id });
}

/** Adds a processor that takes a box's output. */
export async function addAfter(source: Box, centre: Point): Promise<void> {
  const type = await pickType({ takingInput: true });
  if (!type) return;
  const processor = newProcessor(type, centre);
  const connection = obviousConnection(source, processor.id);
  await edit({
    label: `Add ${processor.name}`,
    create: { processors: [processor], connections: connection ? [connection] : [] },
  });
  reveal(processor.id);
  const added = boxById(processor.id);
  if (added && !connection) askForConnection(source, added);
}

/** Adds a processor or funnel in the middle of a wire. */
export async function addOnWire(kind: "PROCESSOR" | "FUNNEL", wire: Wire, centre: Point): Promise<void> {
  const insert = async (id: string, name: string, create: Changes, relationships?: string[]) => {
    await splice(wire, { id, relationships }, { label: `Insert ${name}`, create });
    reveal(id);
  };
  if (kind === "FUNNEL") {
    const id = newId();
    return insert(id, "a funnel", { funnels: [{ id, position: positionAround(kind, centre) }] });
  }
  const type = await pickType({ takingInput: true });
  if (!type) return;
  const processor = newProcessor(type, centre);
  await insert(processor.id, processor.name, { processors: [processor] }, await relationshipsOf(type));
}
