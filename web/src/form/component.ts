// Processors, controller services and reporting tasks, seen as the one thing that the form edits.
import { api, body, type Schema } from "../api/client";
import { revisionOf } from "../dialogs/useChange";

export type Kind = "processor" | "service" | "reporting-task";
export type Descriptor = Schema<"PropertyDescriptorDTO">;
export type Properties = Schema<"PropertyValues">["properties"];

/** A service has only the name, comments, bulletin level and properties, and a reporting task also a schedule. */
export type Settings = Schema<"ProcessorConfigChange"> & { name?: string };

export interface Component {
  kind: Kind;
  id: string;
  groupId: string;
  /** It belongs to no group, and can use only the services of the instance. */
  ofInstance?: boolean;
  revision: Schema<"RevisionDTO">;
  state: string;
  facts: Schema<"TypeFacts">;
  settings: Settings;
  properties: Properties;
  descriptors: Record<string, Descriptor>;
  relationships: Schema<"RelationshipDTO">[];
  /** Only a processor has one. */
  input?: Schema<"InputRequirement">;
  users: Schema<"ControllerServiceReferencingComponentEntity">[];
}

export type ComponentKey = Pick<Component, "kind" | "id">;

/** Whether a processor runs, or a service is enabled. */
export const isActive = ({ state }: { state: string }) => state === "RUNNING" || state === "ENABLED";

const ROUTES = {
  processor: "/processors/{id}",
  service: "/controller-services/{id}",
  "reporting-task": "/reporting-tasks/{id}",
} as const;

const routeOf = ({ kind }: ComponentKey) => ROUTES[kind];

export async function loadComponent({ kind, id }: ComponentKey): Promise<Component> {
  const params = { path: { id } };
  if (kind === "processor") {
    const { revision, component } = await body(api.GET("/processors/{id}", { params }));
    const { parentGroupId, state, name, relationships, inputRequirement } = component;
    const { properties, descriptors, ...config } = component.config;
    const own = { settings: { name, ...config }, relationships, input: inputRequirement, users: [] };
    return { kind, id, groupId: parentGroupId, revision, state, facts: component, properties, descriptors, ...own };
  }
  if (kind === "reporting-task") {
    const { revision, component } = await body(api.GET("/reporting-tasks/{id}", { params }));
    const { state, properties, descriptors, ...settings } = component;
    const own = { settings, relationships: [], users: [], groupId: "root", ofInstance: true };
    return { kind, id, revision, state, facts: component, properties, descriptors, ...own };
  }
  const { revision, component } = await body(api.GET("/controller-services/{id}", { params }));
  const { state, name, comments, bulletinLevel, properties, descriptors } = component;
  const own = {
    settings: { name, comments, bulletinLevel },
    relationships: [],
    users: component.referencingComponents,
    ofInstance: !component.parentGroupId,
  };
  const groupId = component.parentGroupId ?? "root";
  return { kind, id, groupId, revision, state, facts: component, properties, descriptors, ...own };
}

function request(component: Component, { name, ...config }: Settings) {
  const { kind, id } = component;
  const changed = kind === "processor" ? { id, name, config } : { id, name, ...config };
  return { params: { path: { id } }, body: { revision: revisionOf(component), component: changed } };
}

export function saveComponent(component: Component, changes: Settings) {
  return api.PUT(routeOf(component), request(component, changes));
}

export function validateComponent(component: Component, changes: Settings) {
  return body(api.POST(`${routeOf(component)}/validate`, request(component, changes)));
}

export async function verifyComponent(key: ComponentKey, properties: Properties) {
  const [route, { id }] = [`${routeOf(key)}/config/verification-requests` as const, key];
  const { request } = await body(api.POST(route, { params: { path: { id } }, body: { request: { properties } } }));
  await api.DELETE(`${route}/{requestId}`, { params: { path: { id, requestId: request.requestId } } });
  return request.results;
}

export async function loadState(key: ComponentKey) {
  const answer = await body(api.GET(`${routeOf(key)}/state`, { params: { path: { id: key.id } } }));
  return answer.componentState.localState;
}

export function clearState(key: ComponentKey) {
  return api.POST(`${routeOf(key)}/state/clear-requests`, { params: { path: { id: key.id } } });
}
