import { api, body, type Schema } from "../api/client";
import type { EndType } from "../dialogs/dialog";

/** What a connection can start or end at. */
export type Connectable = Omit<Schema<"ConnectableDTO">, "running">;

export const nameOf = ({ name }: Connectable) => name || "Funnel";

/** A thing on the canvas, as one end of a connection. A group offers its ports, and anything else itself. */
export interface End {
  name: string;
  isGroup: boolean;
  choices: Connectable[];
  relationships: Schema<"RelationshipDTO">[];
}

export async function loadEnd(
  id: string,
  type: EndType,
  groupId: string,
  side: "source" | "destination",
): Promise<End> {
  const params = { path: { id } };
  if (type === "PROCESS_GROUP") {
    const { breadcrumb, flow } = (await body(api.GET("/flow/process-groups/{id}", { params }))).processGroupFlow;
    const [ports, portType] =
      side === "source" ? ([flow.outputPorts, "OUTPUT_PORT"] as const) : ([flow.inputPorts, "INPUT_PORT"] as const);
    const choices = ports.map((port) => ({ id: port.id, groupId: id, type: portType, name: port.component.name }));
    return { name: breadcrumb.breadcrumb.name, isGroup: true, choices, relationships: [] };
  }
  const itself = (name: string, relationships: End["relationships"] = []): End => ({
    name,
    isGroup: false,
    choices: [{ id, groupId, type, name }],
    relationships,
  });
  if (type === "FUNNEL") return itself("Funnel");
  if (type === "PROCESSOR") {
    const { component } = await body(api.GET("/processors/{id}", { params }));
    return itself(component.name, component.relationships);
  }
  const path = type === "INPUT_PORT" ? "/input-ports/{id}" : "/output-ports/{id}";
  return itself((await body(api.GET(path, { params }))).component.name);
}

/** An end that a connection already has. */
export async function endAt(end: Connectable): Promise<End> {
  if (end.type === "PROCESSOR") return loadEnd(end.id, end.type, end.groupId, "source");
  return { name: nameOf(end), isGroup: false, choices: [end], relationships: [] };
}
