import type { Schema } from "../../src/api/client";
import { password } from "./server";

interface ProcessorOptions {
  name?: string;
  groupId?: string;
  x?: number;
  y?: number;
  properties?: Record<string, string>;
  /** Further members of NiFi's processor config, such as `autoTerminatedRelationships`. */
  config?: Record<string, unknown>;
}

type Entity = { id: string; component: { parentGroupId?: string | null } };

/** The REST API as a script uses it, to arrange a test and to check what the server holds. */
export class Api {
  private token = "";

  constructor(private readonly url: string) {}

  async logIn(): Promise<void> {
    const form = new URLSearchParams({ username: "admin", password });
    this.token = await (await fetch(`${this.url}/nifi-api/access/token`, { method: "POST", body: form })).text();
  }

  async call<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const response = await fetch(`${this.url}/nifi-api${path}`, {
      method,
      headers: { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : (undefined as Answer);
  }

  get<Answer>(path: string): Promise<Answer> {
    return this.call("GET", path);
  }

  /** Adds a component to one of a group's collections, such as `funnels` or `process-groups`. */
  add<Answer = Entity>(collection: string, component: object, groupId = "root"): Promise<Answer> {
    return this.call("POST", `/process-groups/${groupId}/${collection}`, { revision: { version: 0 }, component });
  }

  async addProcessor(type: string, options: ProcessorOptions = {}): Promise<Schema<"ProcessorEntity">> {
    const { name = type, x = 0, y = 0, properties, config, groupId } = options;
    const { processorTypes } = await this.get<{ processorTypes: { type: string }[] }>("/flow/processor-types");
    const fullType = processorTypes.find((known) => known.type.split(".").at(-1) === type)?.type ?? type;
    return this.add(
      "processors",
      { type: fullType, name, position: { x, y }, config: { properties, ...config } },
      groupId,
    );
  }

  /** Connects two processors of one group. */
  connect(source: Entity, destination: Entity, relationships = ["success"]): Promise<Schema<"ConnectionEntity">> {
    const groupId = source.component.parentGroupId ?? "root";
    const end = ({ id }: Entity) => ({ id, groupId, type: "PROCESSOR" });
    const component = { source: end(source), destination: end(destination), selectedRelationships: relationships };
    return this.add("connections", component, groupId);
  }

  /** Adds the flow of a file to the root group, as a stopped group. */
  async upload(name: string, text: string): Promise<Entity> {
    const body = new FormData();
    body.set("file", new File([text], name));
    const headers = { Authorization: `Bearer ${this.token}` };
    const path = "/process-groups/root/process-groups/upload";
    const response = await fetch(`${this.url}/nifi-api${path}`, { method: "POST", headers, body });
    if (!response.ok) throw new Error(`POST ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  async setRunStatus(processorId: string, state: "RUNNING" | "STOPPED" | "RUN_ONCE" | "DISABLED"): Promise<void> {
    const { revision } = await this.get<Schema<"ProcessorEntity">>(`/processors/${processorId}`);
    await this.call("PUT", `/processors/${processorId}/run-status`, { revision, state });
  }
}
