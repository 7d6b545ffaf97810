import { ActionIcon, Group, Text } from "@mantine/core";
import { IconArrowRight, IconBinaryTree2, type TablerIcon } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { formatBytes } from "../../live/format";
import { linkTo } from "../../shell/navigation";
import { type Column, RowList } from "../../widgets/RowList";
import { EventBadge } from "../EventBadge";
import { linkToLineage, showEvent } from "../links";
import type { ProvenanceEvent } from "../requests";
import { formatClock, formatDay } from "../times";

/** A short cut for the mouse. The event's dialog has the same links. */
function RowLink({ label, href, icon: Picture }: { label: string; href: string; icon: TablerIcon }) {
  return (
    <ActionIcon
      component="a"
      href={href}
      variant="subtle"
      color="gray"
      size={26}
      tabIndex={-1}
      title={label}
      onClick={(event) => event.stopPropagation()}
    >
      <Picture size={15} stroke={1.75} />
    </ActionIcon>
  );
}

function TwoLines({ main, aside }: { main: ReactNode; aside?: string | null }) {
  return (
    <>
      <Text component="div" inherit truncate lh="18px">
        {main}
      </Text>
      <Text fz={11.5} c="dimmed" truncate lh="16px" title={aside ?? undefined}>
        {aside}
      </Text>
    </>
  );
}

const COLUMNS: Column<ProvenanceEvent>[] = [
  {
    title: "Time",
    width: "100px",
    cell: ({ eventMillis: time }) => <TwoLines main={formatClock(time)} aside={formatDay(time)} />,
  },
  {
    title: "Event",
    width: "minmax(156px, 2fr)",
    cell: ({ eventType, relationship, transitUri, details }) => (
      <TwoLines
        main={<EventBadge type={eventType} />}
        aside={[relationship ?? details, transitUri].filter(Boolean).join(" · ")}
      />
    ),
  },
  {
    title: "Component",
    width: "minmax(0, 2fr)",
    cell: ({ componentName: name, componentType: type }) => (
      <TwoLines main={name} aside={type === name ? null : type} />
    ),
  },
  {
    title: "FlowFile",
    width: "minmax(0, 3fr)",
    cell: ({ filename, flowFileUuid }) => <TwoLines main={filename} aside={flowFileUuid} />,
  },
  { title: "Size", width: "56px", look: "figure", cell: ({ fileSizeBytes }) => formatBytes(fileSizeBytes) },
  {
    title: "",
    width: "52px",
    cell: ({ flowFileUuid, groupId, componentId }) => (
      <Group gap={0} wrap="nowrap">
        <RowLink label="Lineage" icon={IconBinaryTree2} href={linkToLineage(flowFileUuid)} />
        {groupId && <RowLink label="Go to the component" icon={IconArrowRight} href={linkTo(groupId, componentId)} />}
      </Group>
    ),
  },
];

export function EventList({ events, children }: { events: ProvenanceEvent[]; children: ReactNode }) {
  const [selected, setSelected] = useState<string>();
  return (
    <RowList
      label="Events"
      items={events}
      idOf={({ id }) => id}
      columns={COLUMNS}
      rowHeight={44}
      selected={selected}
      onSelect={({ id }) => setSelected(id)}
      onOpen={({ id }) => showEvent(id)}
    >
      {children}
    </RowList>
  );
}
