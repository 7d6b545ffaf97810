import { Alert, Box, Group, Tabs, Text } from "@mantine/core";
import { IconFileOff } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { ContentViewer } from "../content/ContentViewer";
import { toPairs } from "../editor/PairsInput";
import { formatBytes } from "../live/format";
import { Empty } from "../widgets/Empty";
import { Pending } from "../widgets/Pending";
import { ValuesTable } from "../widgets/ValuesTable";
import { formatAge } from "../widgets/words";
import { FlowFileActions } from "./FlowFileActions";
import { queued } from "./flowFiles";

interface Props {
  queueId: string;
  uuid: string;
  tab: string | null;
  onTab: (tab: string | null) => void;
  /** The user has taken the FlowFile from its place. */
  onGone: () => void;
}

export function FlowFilePane({ queueId, uuid, tab, onTab, onGone }: Props) {
  const calls = queued(queueId, uuid);
  // A snapshot: it stays readable after a running processor has taken the FlowFile.
  const { data: file, error } = useQuery({
    queryKey: ["flowfile", queueId, uuid],
    queryFn: calls.load,
    staleTime: "static",
    gcTime: 0,
  });
  if (error) {
    return (
      <Empty icon={IconFileOff} title="This FlowFile cannot be shown">
        {error.message}
      </Empty>
    );
  }
  if (!file) return <Pending error={null} />;
  const attributes = toPairs(file.attributes).sort((one, other) => one.name.localeCompare(other.name));
  return (
    <>
      <Group justify="space-between" gap="xs">
        <Box miw={160} flex={1}>
          <Text fw={600} truncate>
            {file.filename}
          </Text>
          <Text size="xs" c="dimmed">
            {formatBytes(file.size)}, in the flow for {formatAge(file.lineageDuration)}
          </Text>
        </Box>
        <FlowFileActions queueId={queueId} file={file} onGone={onGone} />
      </Group>
      {file.error && (
        <Alert color="red" p="xs" flex="none" title={file.heldAt && `Held at ${file.heldAt}`}>
          {file.error}
        </Alert>
      )}
      <Tabs value={tab} onChange={onTab}>
        <Tabs.List>
          <Tabs.Tab value="content">Content</Tabs.Tab>
          <Tabs.Tab value="attributes">Attributes ({attributes.length})</Tabs.Tab>
        </Tabs.List>
      </Tabs>
      {tab === "content" ? (
        <ContentViewer content={calls.content(file)} />
      ) : (
        <Box style={{ overflow: "auto" }}>
          <ValuesTable label="Attributes" rows={attributes} />
        </Box>
      )}
    </>
  );
}
