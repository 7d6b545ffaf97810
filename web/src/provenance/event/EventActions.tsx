import { Anchor, Button, Text } from "@mantine/core";
import { IconBinaryTree2, IconRepeat, IconTestPipe } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { confirm } from "../../overlay/prompts";
import { showNotice } from "../../shell/notify";
import { linkToLineage } from "../links";
import type { ProvenanceEvent } from "../requests";

/** It is fetched, and not linked to, so that the server's reason shows if the event cannot be a test. */
async function saveAsTest({ id, componentName }: ProvenanceEvent): Promise<void> {
  const file = await body(api.GET("/provenance-events/{id}/test-case", { params: { path: { id } }, parseAs: "blob" }));
  const [href, download] = [
    URL.createObjectURL(file),
    `${componentName.replaceAll(/[^\p{L}\p{N}]+/gu, "-")}-${id}.test.yaml`,
  ];
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
  showNotice(`Run it with: millrace test ${download}`);
}

/** Gives the uuid of the copy. */
async function replay({ id, componentName }: ProvenanceEvent): Promise<string | undefined> {
  const consequence = `A copy of the FlowFile, as it was before this event, is queued for ${componentName}. What follows is done again, deliveries too.`;
  if (!(await confirm("Replay this event?", "Replay", consequence))) return undefined;
  const { provenanceEvent } = await body(api.POST("/provenance-events/replays", { body: { eventId: id } }));
  return provenanceEvent.childUuids?.[0];
}

export function EventActions({ event }: { event: ProvenanceEvent }) {
  const saving = useMutation({ mutationFn: saveAsTest });
  const replaying = useMutation({ mutationFn: replay });
  const look = { variant: "default", flex: "none" } as const;
  return (
    <>
      <Button
        {...look}
        component="a"
        href={linkToLineage(event.flowFileUuid)}
        leftSection={<IconBinaryTree2 size={16} />}
      >
        Lineage
      </Button>
      <Button
        {...look}
        leftSection={<IconTestPipe size={16} />}
        loading={saving.isPending}
        onClick={() => saving.mutate(event)}
      >
        Save as test
      </Button>
      <Button
        {...look}
        leftSection={<IconRepeat size={16} />}
        disabled={!event.replayAvailable}
        onClick={() => replaying.isPending || replaying.mutate(event)}
      >
        Replay
      </Button>
      <Text size="xs" c="dimmed" lineClamp={2} role="status">
        {replaying.data ? (
          <>
            A copy is queued.{" "}
            <Anchor inherit href={linkToLineage(replaying.data)}>
              Follow it
            </Anchor>
          </>
        ) : (
          event.replayExplanation
        )}
      </Text>
    </>
  );
}
