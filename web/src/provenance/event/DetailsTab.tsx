import { Anchor, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { formatBytes, formatCount, formatMillis } from "../../live/format";
import { linkTo } from "../../shell/navigation";
import { linkToEvents, linkToLineage } from "../links";
import type { ProvenanceEvent } from "../requests";
import { formatMoment } from "../times";
import classes from "./event.module.css";

function Relatives({ title, uuids, count }: { title: string; uuids?: string[] | null; count?: number | null }) {
  const listed = uuids ?? [];
  return (
    <section aria-label={title} className={classes.relatives}>
      <Title order={3} size="h6">
        {title} ({formatCount(count ?? 0)})
      </Title>
      <ul>
        {listed.map((uuid) => (
          <li key={uuid}>
            <Anchor inherit href={linkToLineage(uuid)}>
              {uuid}
            </Anchor>
          </li>
        ))}
      </ul>
      {(count ?? 0) > listed.length && (
        <Text size="xs" c="dimmed">
          These are the first {formatCount(listed.length)}. The lineage pages through all.
        </Text>
      )}
    </section>
  );
}

function factsOf(event: ProvenanceEvent): [string, ReactNode][] {
  const { groupId, componentId, componentName, flowFileUuid: uuid, lineageDuration } = event;
  const link = (text: string, href: string) => (
    <Anchor inherit href={href}>
      {text}
    </Anchor>
  );
  return [
    ["Time", formatMoment(event.eventMillis)],
    ["Details", event.details],
    ["Relationship", event.relationship],
    ["Transit URI", event.transitUri],
    ["Component", groupId ? link(componentName, linkTo(groupId, componentId)) : `${componentName} (not in the flow)`],
    ["Component type", event.componentType],
    ["Component id", link(componentId, linkToEvents({ component: componentId }))],
    ["FlowFile uuid", link(uuid, linkToEvents({ uuid }))],
    ["Size", formatBytes(event.fileSizeBytes)],
    ["In the flow for", typeof lineageDuration === "number" && formatMillis(lineageDuration)],
    ["Event id", event.id],
  ];
}

export function DetailsTab({ event }: { event: ProvenanceEvent }) {
  return (
    <div className={classes.details}>
      <dl>
        {factsOf(event)
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
      <div className={classes.family}>
        <Relatives title="Parents" uuids={event.parentUuids} count={event.parentCount} />
        <Relatives title="Children" uuids={event.childUuids} count={event.childCount} />
      </div>
    </div>
  );
}
