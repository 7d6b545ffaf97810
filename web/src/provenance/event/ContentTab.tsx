import { Button, Group, Paper, SegmentedControl, Stack, Text } from "@mantine/core";
import { IconDownload, IconEqual, IconFileOff } from "@tabler/icons-react";
import { lazy, Suspense, useState } from "react";
import { ContentViewer } from "../../content/ContentViewer";
import { formatBytes } from "../../live/format";
import { Empty } from "../../widgets/Empty";
import { Pending } from "../../widgets/Pending";
import type { ProvenanceEvent } from "../requests";
import classes from "./event.module.css";
import { type Side, sideOf } from "./sides";

const ContentDiff = lazy(() => import("../../content/ContentDiff"));

function Claim({ title, side }: { title: string; side?: Side }) {
  return (
    <Paper withBorder component="section" aria-label={title} px="sm" py={6}>
      <Group wrap="nowrap" gap="xs">
        <div style={{ flex: 1, minWidth: 0 }}>
          <Text size="sm">
            <b>{title}</b> {side && formatBytes(side.size)}
          </Text>
          <Text size="xs" c="dimmed" truncate title={side?.place}>
            {side ? (side.isAvailable ? side.place : "No longer kept") : "The FlowFile did not exist"}
          </Text>
        </div>
        {side?.isAvailable && (
          <Button
            component="a"
            href={side.downloadUrl}
            download
            variant="default"
            size="xs"
            leftSection={<IconDownload size={14} />}
          >
            Download
          </Button>
        )}
      </Group>
    </Paper>
  );
}

function Gone() {
  return (
    <Empty icon={IconFileOff} title="The content is no longer kept">
      It has given way to newer content. The event and its attributes stay longer.
    </Empty>
  );
}

function Difference({ before, after, isEqual }: { before: Side; after: Side; isEqual: boolean }) {
  if (isEqual) return <Empty icon={IconEqual} title="The content is the same" />;
  if (!before.isAvailable || !after.isAvailable) return <Gone />;
  return (
    <Suspense fallback={<Pending error={null} />}>
      <ContentDiff before={before} after={after} />
    </Suspense>
  );
}

export function ContentTab({ event }: { event: ProvenanceEvent }) {
  const [before, after] = [sideOf(event, "input"), sideOf(event, "output")];
  const isEqual = event.contentEqual === true;
  const [view, setView] = useState(!after ? "Before" : before?.isAvailable && !isEqual ? "Difference" : "After");
  const side = view === "Before" ? before : after;
  const views = [
    { value: "Before", label: "Before", disabled: !before },
    { value: "Difference", label: "Difference", disabled: !before || !after },
    { value: "After", label: "After", disabled: !after },
  ];
  return (
    <Stack h="100%" gap={10}>
      <div className={classes.claims}>
        <Claim title="Before" side={before} />
        <SegmentedControl size="xs" color="race" aria-label="Show" data={views} value={view} onChange={setView} />
        <Claim title="After" side={after} />
      </div>
      {view === "Difference" && before && after ? (
        <Difference before={before} after={after} isEqual={isEqual} />
      ) : side?.isAvailable ? (
        <ContentViewer key={side.key} content={side} />
      ) : (
        <Gone />
      )}
    </Stack>
  );
}
