import type { Schema } from "../../api/client";
import type { RunStatus } from "../../live/store";
import { sentence } from "../../widgets/words";
import { KINDS, type Kind } from "./kinds";
import type { Box, BoxFacts, Crumb, Point, Wire } from "./types";

type Flow = Schema<"FlowDTO">;
type Size = { width: number; height: number };

export function simpleName(className: string): string {
  return className.slice(className.lastIndexOf(".") + 1);
}

function box(type: Kind, { id, position }: { id: string; position: Point }, data: BoxFacts, size?: Size): Box {
  const { width, height } = size ?? KINDS[type];
  return {
    id,
    type,
    position,
    data: { ...data, problems: data.problems?.map(sentence) },
    width,
    height,
    // Knowing these, React Flow need not draw a box before it comes into view.
    measured: { width, height },
    handles: [],
    zIndex: type === "LABEL" ? -2 : 0,
    ariaLabel: data.name || KINDS[type].noun,
  };
}

function schedulable(component: Schema<"PortDTO"> | Schema<"ProcessorDTO">): BoxFacts {
  const { name, state, validationErrors: problems } = component;
  const statuses: Record<typeof state, RunStatus> = {
    RUNNING: "Running",
    DISABLED: "Disabled",
    STOPPED: problems?.length ? "Invalid" : "Stopped",
  };
  return { name, problems, runStatus: statuses[state] };
}

export function readBoxes(flow: Flow): Box[] {
  const area = ({ dimensions }: Schema<"LabelEntity">) => dimensions.width * dimensions.height;
  return [
    // A small label on a large one stays in front.
    ...flow.labels
      .toSorted((a, b) => area(b) - area(a))
      .map(({ component }) => box("LABEL", component, { name: component.label, style: component.style }, component)),
    ...flow.processGroups.map(({ component }) =>
      box("PROCESS_GROUP", component, {
        name: component.name,
        comments: component.comments,
        problems: component.validationErrors,
        inputPorts: component.inputPortCount,
        outputPorts: component.outputPortCount,
        takesInput: component.inputPortCount > 0,
        givesOutput: component.outputPortCount > 0,
      }),
    ),
    ...flow.remoteProcessGroups.map(({ component }) =>
      box("REMOTE_PROCESS_GROUP", component, {
        name: component.name,
        subtitle: component.targetUris,
        comments: component.comments,
        problems: component.validationErrors,
      }),
    ),
    ...flow.inputPorts.map(({ component }) =>
      box("INPUT_PORT", component, { ...schedulable(component), givesOutput: true }),
    ),
    ...flow.processors.map(({ component }) =>
      box("PROCESSOR", component, {
        ...schedulable(component),
        subtitle: simpleName(component.type),
        comments: component.config.comments,
        style: component.style,
        relationships: component.relationships.map(({ name }) => name),
        takesInput: component.inputRequirement !== "INPUT_FORBIDDEN",
        givesOutput: component.relationships.length > 0,
      }),
    ),
    ...flow.outputPorts.map(({ component }) =>
      box("OUTPUT_PORT", component, { ...schedulable(component), takesInput: true }),
    ),
    ...flow.funnels.map(({ component }) => box("FUNNEL", component, { name: "", takesInput: true, givesOutput: true })),
  ];
}

export function readWires(flow: Flow): Wire[] {
  const lanes = new Map<string, number>();
  return flow.connections.map(({ component }) => {
    const { id, source, destination, bends, labelIndex, parentGroupId } = component;
    const sizeLimit = component.backPressureDataSizeThreshold;
    const boxAt = (end: typeof source) => (end.groupId === parentGroupId ? end.id : end.groupId);
    const portAt = (end: typeof source) => (end.groupId === parentGroupId ? undefined : end.name);
    const pair = [boxAt(source), boxAt(destination)].sort().join();
    const lane = lanes.get(pair) ?? 0;
    if (bends.length === 0) lanes.set(pair, lane + 1);
    return {
      id,
      from: boxAt(source),
      to: boxAt(destination),
      fromPort: portAt(source),
      toPort: portAt(destination),
      destinationId: destination.id,
      caption: component.name || component.selectedRelationships.join(", "),
      problems: component.validationErrors?.map(sentence),
      countLimit: component.backPressureObjectThreshold || undefined,
      sizeLimit: sizeLimit && Number.parseFloat(sizeLimit) > 0 ? sizeLimit : undefined,
      bends,
      labelIndex,
      lane,
    };
  });
}

/** From the root group down. */
export function readCrumbs({ breadcrumb, parentBreadcrumb }: Schema<"FlowBreadcrumbEntity">): Crumb[] {
  return [...(parentBreadcrumb ? readCrumbs(parentBreadcrumb) : []), breadcrumb];
}

export function readRevisions(flow: Flow): Map<string, Schema<"RevisionDTO">> {
  const entities = Object.values(flow).flat();
  return new Map(entities.map(({ id, revision }) => [id, revision]));
}
