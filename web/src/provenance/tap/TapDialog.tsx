import { Badge, Box, Button, Text } from "@mantine/core";
import { IconClick, IconPlayerPause, IconPlayerPlay, IconWaveSine } from "@tabler/icons-react";
import { useState } from "react";
import { DialogFrame } from "../../dialogs/DialogFrame";
import type { DialogProps } from "../../dialogs/dialog";
import classes from "../../dialogs/dialog.module.css";
import { useSubject } from "../../dialogs/useSubject";
import { formatBytes, formatCount } from "../../live/format";
import { FlowFileTabs } from "../../queue/FlowFileTabs";
import { titleOf } from "../../queue/flowFiles";
import { Choice } from "../../widgets/Choice";
import { Empty } from "../../widgets/Empty";
import { type Column, RowList } from "../../widgets/RowList";
import { formatClock } from "../times";
import { contentOf, type Sighting, useTap } from "./useTap";

const RATES = ["1", "10", "100"].map((value) => ({ value, label: `Up to ${value} a second` }));

const STATES = {
  opening: { label: "Connecting", color: "gray" },
  open: { label: "Live", color: "green" },
  closed: { label: "Ended", color: "red" },
  paused: { label: "Paused", color: "orange" },
};

const COLUMNS: Column<Sighting>[] = [
  { title: "Time", width: "92px", look: "aside", cell: ({ millis }) => formatClock(millis) },
  { title: "Filename", width: "minmax(0, 2fr)", cell: ({ attributes }) => attributes.filename },
  {
    title: "Content",
    width: "minmax(0, 3fr)",
    look: "aside",
    cell: ({ text, base64 }) => (base64 ? "(not text)" : text?.slice(0, 120)),
  },
  { title: "Size", width: "56px", look: "figure", cell: ({ size }) => formatBytes(size) },
];

function SightingPane({ sighting }: { sighting: Sighting }) {
  const [tab, setTab] = useState<string | null>("content");
  const content = contentOf(sighting);
  return (
    <>
      <div>
        <Text fw={600} truncate>
          {sighting.attributes.filename}
        </Text>
        <Text size="xs" c="dimmed">
          {formatBytes(sighting.size)}
          {content.size < sighting.size && `, of which the tap brought the first ${formatBytes(content.size)}`}
        </Text>
      </div>
      <FlowFileTabs uuid={sighting.uuid} content={content} tab={tab} onTab={setTab} />
    </>
  );
}

/** Shows what enters a connection, as it does. */
export default function TapDialog({ id, onClose }: DialogProps) {
  const title = useSubject(["tap", id], () => titleOf(id), { changes: false });
  const [rate, setRate] = useState("10");
  const [isPaused, setPaused] = useState(false);
  const [selected, setSelected] = useState<Sighting>();
  const { sightings, passed, sampled, link, clear } = useTap(id, rate, isPaused);
  const { label, color } = STATES[isPaused ? "paused" : link];
  const PauseIcon = isPaused ? IconPlayerPlay : IconPlayerPause;
  return (
    <DialogFrame
      title={`Tap of ${title}`}
      heading={
        <>
          <Badge variant="light" color={color} tt="none" fw={600} flex="none" role="status">
            {label}
          </Badge>
          <Text size="sm" c="dimmed" flex="none">
            {formatCount(passed)} passed, {formatCount(sampled)} sampled
          </Text>
        </>
      }
      width={1560}
      height={920}
      onClose={onClose}
      footer={
        <>
          <Button variant="default" w={116} leftSection={<PauseIcon size={16} />} onClick={() => setPaused(!isPaused)}>
            {isPaused ? "Resume" : "Pause"}
          </Button>
          <Button variant="default" onClick={clear}>
            Clear
          </Button>
          <Choice aria-label="Rate" w={200} options={RATES} value={rate} onChange={setRate} />
        </>
      }
    >
      <div className={classes.split} data-ruled>
        <Box className={classes.panes} flex="0 0 52%">
          <RowList
            label="FlowFiles"
            items={sightings}
            idOf={(sighting) => sighting.id}
            columns={COLUMNS}
            selected={selected?.id}
            onSelect={(sighting) => {
              setSelected(sighting);
              setPaused(true);
            }}
          >
            {sightings.length === 0 && (
              <Empty icon={IconWaveSine} title="Nothing has passed yet">
                FlowFiles show here as they enter the connection. The flow does not wait for the tap.
              </Empty>
            )}
          </RowList>
        </Box>
        <section className={classes.side} aria-label="FlowFile">
          {selected ? (
            <SightingPane sighting={selected} />
          ) : (
            <Empty icon={IconClick} title="Select a FlowFile">
              Its content and attributes show here, and the list pauses.
            </Empty>
          )}
        </section>
      </div>
    </DialogFrame>
  );
}
