import { Box, Button, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconClick, IconInbox, IconRefresh, IconTimelineEvent, IconWaveSine } from "@tabler/icons-react";
import { useState } from "react";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import classes from "../dialogs/dialog.module.css";
import { useSubject } from "../dialogs/useSubject";
import { formatBytes } from "../live/format";
import { showEvents, showTap } from "../provenance/links";
import { Empty } from "../widgets/Empty";
import { plural } from "../widgets/words";
import { FilterInput } from "./FilterInput";
import { FlowFileList } from "./FlowFileList";
import { FlowFilePane } from "./FlowFilePane";
import { type Filter, HOLDING, titleOf } from "./flowFiles";
import { QueueActions } from "./QueueActions";
import { useListing } from "./useListing";

export default function QueueDialog({ id, tab: selected, onTab: select, onClose }: DialogProps) {
  const title = useSubject(["queue", id], () => titleOf(id));
  const [filter, setFilter] = useState<Filter>({});
  const [detail, setDetail] = useState<string | null>("content");
  const listing = useListing(id, useDebouncedValue(filter, 300)[0]);
  const { size, query } = listing;
  const isEmpty = size?.objectCount === 0;
  const deselect = () => select(undefined);

  return (
    <DialogFrame
      title={title}
      heading={
        <Text size="sm" c="dimmed" flex="none" role="status">
          {size && `${plural(size.objectCount, "FlowFile")}, ${formatBytes(size.byteCount)}`}
        </Text>
      }
      width={1560}
      height={920}
      onClose={onClose}
      footer={
        <>
          <Button variant="default" leftSection={<IconRefresh size={16} />} onClick={() => query.refetch()}>
            Refresh
          </Button>
          <QueueActions queueId={id} disabled={isEmpty} onEmptied={deselect} />
          {id !== HOLDING && (
            <>
              <Button variant="subtle" leftSection={<IconWaveSine size={16} />} onClick={() => showTap(id)}>
                Tap
              </Button>
              <Button
                variant="subtle"
                leftSection={<IconTimelineEvent size={16} />}
                onClick={() => showEvents({ queue: id })}
              >
                Provenance
              </Button>
            </>
          )}
        </>
      }
    >
      <div className={classes.split} data-ruled>
        {isEmpty && !selected ? (
          <Empty icon={IconInbox} title="The queue is empty">
            {id === HOLDING && "FlowFiles that fail and have nowhere to go wait here, each with the reason."}
          </Empty>
        ) : (
          <>
            <Box className={classes.panes} flex="0 0 40%">
              <FilterInput filter={filter} onChange={setFilter} />
              <FlowFileList
                listing={listing}
                rowHeight={id === HOLDING ? 48 : 32}
                selected={selected}
                onSelect={select}
              />
            </Box>
            <section className={classes.side} aria-label="FlowFile">
              {selected ? (
                <FlowFilePane
                  key={selected}
                  queueId={id}
                  uuid={selected}
                  tab={detail}
                  onTab={setDetail}
                  onGone={deselect}
                />
              ) : (
                <Empty icon={IconClick} title="Select a FlowFile">
                  Its content and attributes show here. The arrow keys move through the list.
                </Empty>
              )}
            </section>
          </>
        )}
      </div>
    </DialogFrame>
  );
}
