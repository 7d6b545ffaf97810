import { Badge, Group, Text } from "@mantine/core";
import { useEffect, useRef } from "react";
import { formatBytes, formatCount } from "../live/format";
import { type Column, RowList } from "../widgets/RowList";
import { formatAge } from "../widgets/words";
import type { Summary } from "./flowFiles";
import type { Listing } from "./useListing";

function Name({ file }: { file: Summary }) {
  const mark = file.inProcess ? "In process" : file.penalized && "Penalized";
  return (
    <>
      <Group gap={6} wrap="nowrap">
        <Text inherit truncate>
          {file.filename}
        </Text>
        {mark && (
          <Badge size="xs" variant="light" color="orange" tt="none" flex="none">
            {mark}
          </Badge>
        )}
      </Group>
      {file.error && (
        <Text size="xs" c="var(--bad)" truncate>
          {file.error}
        </Text>
      )}
    </>
  );
}

const COLUMNS: Column<Summary>[] = [
  { title: "Position", width: "58px", look: "aside", cell: ({ position }) => formatCount(position) },
  { title: "Filename", width: "minmax(0, 1fr)", cell: (file) => <Name file={file} /> },
  { title: "Size", width: "64px", look: "figure", cell: ({ size }) => formatBytes(size) },
  { title: "Queued", width: "58px", look: "figure", cell: ({ queuedDuration }) => formatAge(queuedDuration) },
];

interface Props {
  listing: Listing;
  rowHeight: number;
  selected?: string;
  onSelect: (uuid: string) => void;
}

/** Fetches more as it scrolls. */
export function FlowFileList({ listing: { files, query }, rowHeight, selected, onSelect }: Props) {
  const list = useRef<HTMLElement>(null);
  // The buttons that had the focus go with the FlowFile that was dropped or moved.
  useEffect(() => (selected ? undefined : list.current?.focus()), [selected]);
  return (
    <RowList
      ref={list}
      label="FlowFiles"
      items={files}
      idOf={({ uuid }) => uuid}
      columns={COLUMNS}
      rowHeight={rowHeight}
      selected={selected}
      onSelect={({ uuid }) => onSelect(uuid)}
      onNearEnd={() => query.hasNextPage && !query.isFetching && !query.isError && query.fetchNextPage()}
    >
      {files.length === 0 && (
        <Text size="sm" c="dimmed" ta="center" py="xl">
          {query.error?.message ?? (query.isFetching || query.hasNextPage ? "Searching…" : "No FlowFile matches.")}
        </Text>
      )}
    </RowList>
  );
}
