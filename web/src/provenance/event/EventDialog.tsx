import { Text } from "@mantine/core";
import { api, body } from "../../api/client";
import { DialogFrame } from "../../dialogs/DialogFrame";
import { DialogTabs } from "../../dialogs/DialogTabs";
import type { DialogProps } from "../../dialogs/dialog";
import { useSubject } from "../../dialogs/useSubject";
import { EventBadge } from "../EventBadge";
import { AttributesTab } from "./AttributesTab";
import { ContentTab } from "./ContentTab";
import { DetailsTab } from "./DetailsTab";
import { EventActions } from "./EventActions";

const load = async (id: string) =>
  (await body(api.GET("/provenance-events/{id}", { params: { path: { id } } }))).provenanceEvent;

export default function EventDialog({ id, tab, onTab, onClose }: DialogProps) {
  const event = useSubject(["event", id], () => load(id), { changes: false });
  return (
    <DialogFrame
      title={event.filename ?? event.flowFileUuid}
      heading={
        <>
          <EventBadge type={event.eventType} />
          <Text size="sm" c="dimmed" truncate maw="40%" flex="none">
            at {event.componentName}
          </Text>
        </>
      }
      width={1280}
      height={820}
      onClose={onClose}
      footer={<EventActions event={event} />}
    >
      <DialogTabs
        tab={tab}
        onTab={onTab}
        tabs={[
          { title: "Details", content: <DetailsTab event={event} /> },
          { title: "Attributes", content: <AttributesTab event={event} /> },
          { title: "Content", content: <ContentTab event={event} /> },
        ]}
      />
    </DialogFrame>
  );
}
