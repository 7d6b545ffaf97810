import { Alert, Box, Group, Text } from "@mantine/core";
import { IconFileOff } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { formatBytes } from "../live/format";
import { Empty } from "../widgets/Empty";
import { Pending } from "../widgets/Pending";
import { formatAge } from "../widgets/words";
import { FlowFileActions } from "./FlowFileActions";
import { FlowFileTabs } from "./FlowFileTabs";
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
      <FlowFileTabs uuid={uuid} content={calls.content(file)} tab={tab} onTab={onTab} />
    </>
  );
}
