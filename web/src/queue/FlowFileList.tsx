import { Badge, Group, Text } from "@mantine/core";
import { type KeyboardEvent, useEffect } from "react";
import { useRows } from "../content/useRows";
import { formatBytes, formatCount } from "../live/format";
import { formatAge } from "../widgets/words";
import type { Summary } from "./flowFiles";
import classes from "./queue.module.css";
import type { Listing } from "./useListing";

/** The next page is fetched when fewer rows than this are left below those in sight. */
const ROWS_AHEAD = 100;

function Cells({ file }: { file: Summary }) {
  const mark = file.inProcess ? "In process" : file.penalized && "Penalized";
  return (
    <>
      <span>{formatCount(file.position)}</span>
      <div>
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
      </div>
      <span>{formatBytes(file.size)}</span>
      <span>{formatAge(file.queuedDuration)}</span>
    </>
  );
}

interface Props {
  listing: Listing;
  rowHeight: number;
  selected?: string;
  onSelect: (uuid: string) => void;
}

/** Draws only the rows in sight, and fetches more as it scrolls. */
export function FlowFileList({ listing, rowHeight, selected, onSelect }: Props) {
  const { files, query } = listing;
  const { scroller, indexes, padding, scrollTo } = useRows(files.length, rowHeight);
  const isNearEnd = (indexes.at(-1) ?? 0) + ROWS_AHEAD >= files.length;
  useEffect(() => {
    if (isNearEnd && query.hasNextPage && !query.isFetching && !query.isError) void query.fetchNextPage();
  });
  // The buttons that had the focus go with the FlowFile that was dropped or moved.
  useEffect(() => (selected ? undefined : scroller.current?.focus()), [selected, scroller]);

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: Infinity, Home: -Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(files.length - 1, files.findIndex(({ uuid }) => uuid === selected) + step));
    scrollTo(index);
    if (files[index]) onSelect(files[index].uuid);
  };

  return (
    <>
      <div className={classes.heading} aria-hidden>
        <span>Position</span>
        <span>Filename</span>
        <span>Size</span>
        <span>Queued</span>
      </div>
      <div
        ref={scroller}
        className={classes.list}
        role="listbox"
        aria-label="FlowFiles"
        aria-activedescendant={selected}
        tabIndex={0}
        onKeyDown={onKeyDown}
        data-autofocus
      >
        <div style={padding}>
          {indexes
            .flatMap((index) => files[index] ?? [])
            .map((file) => (
              // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the focus and the keys
              <div
                key={file.uuid}
                id={file.uuid}
                role="option"
                aria-selected={file.uuid === selected}
                className={classes.row}
                style={{ height: rowHeight }}
                onClick={() => onSelect(file.uuid)}
              >
                <Cells file={file} />
              </div>
            ))}
        </div>
        {files.length === 0 && (
          <Text size="sm" c="dimmed" ta="center" py="xl">
            {query.error?.message ?? (query.isFetching || query.hasNextPage ? "Searching…" : "No FlowFile matches.")}
          </Text>
        )}
      </div>
    </>
  );
}
