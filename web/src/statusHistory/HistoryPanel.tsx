import { Alert, Group, SegmentedControl, Text } from "@mantine/core";
import { IconChartLine } from "@tabler/icons-react";
import { Fragment, useMemo } from "react";
import { formatMillis } from "../live/format";
import { Choice } from "../widgets/Choice";
import { Empty } from "../widgets/Empty";
import { Pending } from "../widgets/Pending";
import { Charts } from "./Charts";
import classes from "./history.module.css";
import { type History, seriesOf } from "./series";
import { formatMoment } from "./times";
import type { Period, useHistory } from "./useHistory";

const PERIODS: { value: Period; label: string }[] = [
  { value: "recent", label: "Recent" },
  { value: "long", label: "Long term" },
];

const FIRST_DETAILS = ["Name", "Type", "Uri", "Source Name", "Destination Name", "Id"];

function Details({ history: { componentDetails, aggregateSnapshots, stepMillis } }: { history: History }) {
  const [first, last] = [aggregateSnapshots[0], aggregateSnapshots.at(-1)];
  const details = {
    ...Object.fromEntries(FIRST_DETAILS.map((name) => [name, componentDetails[name]])),
    ...componentDetails,
    Start: first && formatMoment(first.timestamp),
    End: last && formatMoment(last.timestamp),
    Step: formatMillis(stepMillis),
  };
  return (
    <aside aria-label="Details" className={classes.details}>
      <dl>
        {Object.entries(details).map(
          ([name, value]) =>
            value && (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </Fragment>
            ),
        )}
      </dl>
    </aside>
  );
}

interface Props extends ReturnType<typeof useHistory> {
  /** The metric that shows. An unknown one gives the first. */
  field: string | undefined;
  onField: (field: string) => void;
}

export function HistoryPanel({ history, error, period, setPeriod, field, onField }: Props) {
  const metric = history?.fieldDescriptors.find((known) => known.field === field) ?? history?.fieldDescriptors[0];
  const series = useMemo(() => history && metric && seriesOf(history, metric), [history, metric]);
  if (!history || !metric || !series) return <Pending error={error} />;
  return (
    <div className={classes.panel}>
      <div className={classes.main}>
        <Group gap="sm" wrap="nowrap">
          <Choice
            aria-label="Metric"
            w={300}
            flex="none"
            searchable={false}
            options={history.fieldDescriptors.map(({ field, label }) => ({ value: field, label }))}
            value={metric.field}
            onChange={onField}
          />
          <Text size="xs" c="dimmed" flex={1} lineClamp={2}>
            {metric.description}
          </Text>
          <SegmentedControl aria-label="Period" flex="none" data={PERIODS} value={period} onChange={setPeriod} />
        </Group>
        {error && (
          <Alert color="red" py="xs">
            {error.message}
          </Alert>
        )}
        {series.times.length > 0 ? (
          <Charts key={period} label={metric.label} series={series} />
        ) : (
          <Empty icon={IconChartLine} title="Nothing is recorded yet">
            A point is added every {formatMillis(history.stepMillis)}.
          </Empty>
        )}
      </div>
      <Details history={history} />
    </div>
  );
}
