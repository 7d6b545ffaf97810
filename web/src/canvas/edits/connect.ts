import { api, body, type Schema } from "../../api/client";
import { pick } from "../../overlay/Picker";
import { openDialog } from "../../shell/navigation";
import { KINDS } from "../model/kinds";
import type { Box, Wire } from "../model/types";
import { boxById, canvas } from "../state/store";
import { type Batch, edit, named } from "./batch";

type EndKind = Exclude<Box["type"], "LABEL" | "REMOTE_PROCESS_GROUP">;

export function canConnect(source: Box, destination: Box): boolean {
  const isFunnelLoop = source.id === destination.id && source.type === "FUNNEL";
  return Boolean(source.data.givesOutput && destination.data.takesInput) && !isFunnelLoop;
}

/** The connection from a box, unless the user has a relationship or a port to choose. */
export function obviousConnection(source: Box, destinationId: string): Schema<"ConnectionChange"> | undefined {
  const { relationships = [] } = source.data;
  if (source.type === "PROCESS_GROUP" || relationships.length > 1) return undefined;
  return { source: { id: source.id }, destination: { id: destinationId }, selectedRelationships: relationships };
}

export function askForConnection(source: Box, destination: Box): void {
  openDialog({
    kind: "new-connection",
    groupId: canvas().group.id,
    sourceId: source.id,
    sourceType: source.type as EndKind,
    destinationId: destination.id,
    destinationType: destination.type as EndKind,
  });
}

export async function connect(source: Box, destination: Box): Promise<void> {
  const connection = destination.type !== "PROCESS_GROUP" && obviousConnection(source, destination.id);
  if (!connection) return askForConnection(source, destination);
  await edit({ label: `Connect ${named([source])} to ${named([destination])}`, create: { connections: [connection] } });
}

/** Connecting, for the keyboard. */
/** A funnel has no name, so it is told from others by what leads to it. */
function detailOf({ id, type, data }: Box): string | undefined {
  if (type !== "FUNNEL") return data.subtitle;
  const inputs = canvas().wires.flatMap(({ from, to, caption }) => {
    const source = to === id && boxById(from);
    return source ? `${named([source])}${caption && ` (${caption})`}` : [];
  });
  return inputs.length > 0 ? `After ${inputs.join(", ")}` : "Nothing leads to it";
}

export function pickDestination(source: Box): Promise<Box | undefined> {
  const choices = canvas()
    .boxes.filter((box) => canConnect(source, box))
    .map((box) => ({
      id: box.id,
      label: box.data.name || "Funnel",
      detail: detailOf(box),
      keywords: detailOf(box),
      icon: KINDS[box.type].icon,
      value: box,
    }));
  return pick("Connect to", `Connect ${named([source])} to…`, choices);
}

async function inputOf(box: Box): Promise<string | undefined> {
  if (box.type !== "PROCESS_GROUP") return box.id;
  const { inputPorts } = await body(api.GET("/process-groups/{id}/input-ports", { params: { path: { id: box.id } } }));
  if (inputPorts.length === 1) return inputPorts[0]?.id;
  const choices = inputPorts.map(({ id, component }) => ({
    id,
    label: component.name,
    icon: KINDS.INPUT_PORT.icon,
    value: id,
  }));
  return pick("Choose an input port", `An input port of ${box.data.name}`, choices);
}

export async function redirect(wire: Wire, destination: Box): Promise<void> {
  const id = await inputOf(destination);
  if (!id || id === wire.destinationId) return;
  await edit({
    label: `Redirect a connection to ${named([destination])}`,
    update: { connections: [{ id: wire.id, destination: { id } }] },
  });
}

/**
 * Leads a wire, with its queue, into a processor or funnel, and on from there to where it went. `batch` adds or moves
 * that component. If it is not plain which relationship goes on, the user is asked.
 */
export async function splice(
  wire: Wire,
  { id, relationships }: { id: string; relationships?: string[] },
  batch: Batch,
): Promise<void> {
  const onward = relationships?.filter((name) => name === "success" || relationships.length === 1);
  const isPlain = onward?.length !== 0;
  const connection = { source: { id }, destination: { id: wire.destinationId }, selectedRelationships: onward };
  await edit({
    label: batch.label,
    create: { ...batch.create, connections: isPlain ? [connection] : [] },
    update: { ...batch.update, connections: [{ id: wire.id, destination: { id }, bends: [] }] },
  });
  const [source, destination] = [boxById(id), boxById(wire.to)];
  if (!isPlain && source?.data.givesOutput && destination) askForConnection(source, destination);
}
