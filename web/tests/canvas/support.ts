import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Schema } from "../../src/api/client";
import type { Api } from "../support/api";

/** Points of the window that the flows of these tests leave free. */
export const EMPTY_LEFT = { x: 220, y: 420 };
export const EMPTY_RIGHT = { x: 1200, y: 420 };

export async function flowOf(api: Api, groupId = "root"): Promise<Schema<"FlowDTO">> {
  return (await api.get<Schema<"ProcessGroupFlowEntity">>(`/flow/process-groups/${groupId}`)).processGroupFlow.flow;
}

/** The connections that the server holds, each as `source -> destination`. */
export async function linksOf(api: Api, groupId = "root"): Promise<string[]> {
  const { connections } = await flowOf(api, groupId);
  return connections.map(({ component }) => `${component.source.name} -> ${component.destination.name}`).sort();
}

export async function processorNamed(api: Api, name: string): Promise<Schema<"ProcessorDTO"> | undefined> {
  return (await flowOf(api)).processors.find(({ component }) => component.name === name)?.component;
}

/** Make -> Log, both valid, with room between them. */
export async function addPair(api: Api, groupId?: string) {
  const make = await api.addProcessor("GenerateFlowFile", {
    name: "Make",
    groupId,
    config: { schedulingPeriod: "1 hour" },
  });
  const log = await api.addProcessor("LogMessage", {
    name: "Log",
    groupId,
    y: 480,
    config: { autoTerminatedRelationships: ["success"] },
  });
  return { make, log, connection: await api.connect(make, log) };
}

/** Make -> Tag -> Log. */
export async function addChain(api: Api): Promise<void> {
  const make = await api.addProcessor("GenerateFlowFile", { name: "Make" });
  const tag = await api.addProcessor("UpdateAttribute", { name: "Tag", x: 80, y: 200 });
  const log = await api.addProcessor("LogMessage", { name: "Log", x: 40, y: 480 });
  await api.connect(make, tag);
  await api.connect(tag, log);
}

/** Make -> Call, where Call has sent its one FlowFile to a server that never answers. */
export async function addStuckCall(api: Api) {
  const server = createServer(() => remote.requests++).listen(0, "127.0.0.1");
  const remote = {
    requests: 0,
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };
  await once(server, "listening");
  const make = await api.addProcessor("GenerateFlowFile", { name: "Make" });
  const call = await api.addProcessor("InvokeHTTP", {
    name: "Call",
    y: 320,
    properties: {
      "HTTP URL": `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
      "Socket Read Timeout": "1 hour",
    },
    config: { autoTerminatedRelationships: ["Original", "Response", "Retry", "No Retry", "Failure"] },
  });
  await api.connect(make, call);
  await api.setRunStatus(make.id, "RUN_ONCE");
  await Promise.all([once(server, "request"), api.setRunStatus(call.id, "RUNNING")]);
  return remote;
}

/** Processors named `Step N`, in connected columns of forty. Gives their ids. */
export async function addGrid(api: Api, count: number, groupId = "root"): Promise<string[]> {
  const ids = Array.from({ length: count }, () => crypto.randomUUID());
  const processors = ids.map((id, index) => ({
    id,
    type: "UpdateAttribute",
    name: `Step ${index}`,
    position: { x: Math.floor(index / 40) * 480, y: (index % 40) * 240 },
  }));
  const connections = ids.flatMap((id, index) =>
    index % 40 ? { source: { id: ids[index - 1] }, destination: { id }, selectedRelationships: ["success"] } : [],
  );
  await api.call("POST", `/process-groups/${groupId}/edits`, { label: "Fill", create: { processors, connections } });
  return ids;
}
