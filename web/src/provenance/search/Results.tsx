import { Alert, Button, Group, Progress, Select, Text } from "@mantine/core";
import { IconRepeat, IconTimelineEvent } from "@tabler/icons-react";
import { useState } from "react";
import { formatCount } from "../../live/format";
import { usePageSearch } from "../../shell/usePageSearch";
import { Empty } from "../../widgets/Empty";
import { plural } from "../../widgets/words";
import type { ProvenanceEvent, SearchRequest } from "../requests";
import { type Criteria, requestOf, writeCriteria } from "./criteria";
import { EventList } from "./EventList";
import { FILTERS, filtered, narrowed } from "./filters";
import { ReplayAllDialog } from "./ReplayAllDialog";
import classes from "./search.module.css";
import { useEvents } from "./useEvents";

function Filters({ events }: { events: ProvenanceEvent[] }) {
  const [search, change] = usePageSearch();
  return FILTERS.map(({ name, noun, member }) => {
    const value = search[name] || null;
    const values = new Set([...events.map((event) => event[member]), value ?? ""]);
    return (
      <Select
        key={name}
        size="xs"
        flex="0 1 200px"
        aria-label={`Filter by ${noun}`}
        placeholder={`Every ${noun}`}
        searchable
        clearable
        data={Array.from(values).filter(Boolean).sort()}
        value={value}
        onChange={(chosen) => change({ [name]: chosen ?? undefined })}
      />
    );
  });
}

function NoEvents({ criteria }: { criteria: Criteria }) {
  return Object.keys(writeCriteria(criteria)).length > 0 ? (
    <Empty icon={IconTimelineEvent} title="No event matches">
      A value must match as a whole. Put * for any text, as in *.csv.
    </Empty>
  ) : (
    <Empty icon={IconTimelineEvent} title="No events yet">
      Start a flow. Each FlowFile that is received, changed, routed, sent or dropped is recorded here.
    </Empty>
  );
}

/** Runs one search, and shows what it finds. */
export function Results({ criteria }: { criteria: Criteria }) {
  const [request] = useState(() => requestOf(criteria));
  const [replaying, setReplaying] = useState<SearchRequest>();
  const [search] = usePageSearch();
  const { events, problems, percent, isRunning, wasCancelled, hasMore, cancel, fetchMore } = useEvents(request);
  const shown = filtered(events, search);
  const [newest] = shown;
  const part = shown.length < events.length ? `${formatCount(shown.length)} of ` : "";
  const ending = isRunning
    ? ` so far. Searching: ${percent}%`
    : wasCancelled
      ? ". The search was cancelled."
      : hasMore
        ? ", the newest that match"
        : "";

  return (
    <section aria-label="Results" className={classes.results}>
      <Group gap="xs" className={classes.tools}>
        <Filters events={events} />
        <Button
          variant="default"
          size="xs"
          ml="auto"
          flex="none"
          leftSection={<IconRepeat size={14} />}
          disabled={!newest}
          onClick={() => newest && setReplaying(narrowed(request, search, newest))}
        >
          Replay all
        </Button>
      </Group>
      {problems.length > 0 && (
        <Alert color="red" radius={0} py="xs" flex="none" style={{ whiteSpace: "pre-wrap" }}>
          {problems.join("\n")}
        </Alert>
      )}
      <EventList events={shown}>
        {events.length === 0 && !isRunning && !wasCancelled && problems.length === 0 && (
          <NoEvents criteria={criteria} />
        )}
      </EventList>
      <Group gap="sm" className={classes.foot}>
        <Text size="sm" c="dimmed" role="status">
          {part + plural(events.length, "event") + ending}
        </Text>
        {isRunning && <Progress aria-label="Search" w={200} value={percent} />}
        {(isRunning || hasMore) && (
          <Button variant="default" size="xs" onClick={isRunning ? cancel : fetchMore}>
            {isRunning ? "Cancel" : wasCancelled ? "Search on" : "Fetch older events"}
          </Button>
        )}
      </Group>
      {replaying && <ReplayAllDialog request={replaying} onClose={() => setReplaying(undefined)} />}
    </section>
  );
}
