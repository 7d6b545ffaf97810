import { Group, Slider, Text } from "@mantine/core";
import { formatMillis } from "../../live/format";
import { formatMoment } from "../times";
import type { LineageNode } from "./abridge";

interface Props {
  events: LineageNode[];
  step: number;
  onChange: (step: number) => void;
  onChangeEnd: (step: number) => void;
}

/** It moves an event at a time, since a whole path can fall within one millisecond. */
export function TimeSlider({ events, step, ...changes }: Props) {
  const [first, shown] = [events[0], events[step]];
  if (!first || !shown) return null;
  return (
    <Group px="md" h={51} flex="none" wrap="nowrap" style={{ borderTop: "1px solid var(--line)" }}>
      <Slider
        flex={1}
        size="sm"
        thumbLabel="Time"
        label={null}
        max={Math.max(1, events.length - 1)}
        disabled={events.length < 2}
        value={step}
        {...changes}
      />
      <Text size="sm" c="dimmed" w={400} ta="right" role="status">
        Event {step + 1} of {events.length}, at {formatMoment(shown.millis)} (+
        {formatMillis(Math.max(0, shown.millis - first.millis))})
      </Text>
    </Group>
  );
}
