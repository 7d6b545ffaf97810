import type { Schema } from "../api/client";
import { formatBytes, formatDecimal, formatMillis } from "../live/format";

export type History = Schema<"StatusHistoryDTO">;
export type Metric = History["fieldDescriptors"][number];

/** From and to, in milliseconds since 1970. */
export type Span = [number, number];

/** One metric over time. A `null` breaks the line. */
export interface Series {
  times: number[];
  values: (number | null)[];
  unit: Unit;
}

interface Unit {
  format: (value: number) => string;
  /** The distances between an axis's ticks that give round labels. */
  steps: number[];
  /** What the API multiplies a value by, to make it whole. */
  scale?: number;
}

const multiples = (bases: number[], factors: number[]) => bases.flatMap((base) => factors.map((by) => base * by));
const powers = (base: number, from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => base ** (from + index));

const UNITS: Record<Metric["formatter"], Unit> = {
  COUNT: { format: formatDecimal, steps: multiples(powers(10, 0, 15), [1, 2, 5]) },
  FRACTION: { format: formatDecimal, steps: multiples([0.01, 0.1, ...powers(10, 0, 6)], [1, 2, 5]), scale: 1e6 },
  DATA_SIZE: { format: formatBytes, steps: multiples(powers(1024, 0, 5), [1, 2, 5, 10, 20, 50, 100, 200, 512]) },
  DURATION: {
    format: formatMillis,
    steps: [
      ...multiples(powers(10, 0, 3), [1, 2, 5]),
      ...[10_000, 30_000],
      ...multiples([60_000], [1, 2, 5, 10, 30]),
      ...multiples([3_600_000], [1, 2, 6, 12]),
      ...multiples([86_400_000], multiples(powers(10, 0, 4), [1, 2, 5])),
    ],
  },
};

export function seriesOf({ aggregateSnapshots, stepMillis }: History, { field, formatter }: Metric): Series {
  const series: Series = { times: [], values: [], unit: UNITS[formatter] };
  for (const { timestamp, statusMetrics } of aggregateSnapshots) {
    const last = series.times.at(-1) ?? timestamp;
    // Nothing is recorded while the server is down.
    if (timestamp - last > 2 * stepMillis) {
      series.times.push(last + stepMillis);
      series.values.push(null);
    }
    const value = statusMetrics[field];
    series.times.push(timestamp);
    series.values.push(value === undefined ? null : value / (series.unit.scale ?? 1));
  }
  return series;
}

/** Never of no length, so that a single point has a place. */
export function spanOf({ times }: Series): Span {
  const [first = 0, last = 0] = [times[0], times.at(-1)];
  return first < last ? [first, last] : [first - 60_000, last + 60_000];
}

/** The least, the greatest and the mean of the points within a span, if it has any. */
export function summarise({ times, values }: Series, [from, to]: Span) {
  const within = times.flatMap((time, index) => (time >= from && time <= to ? (values[index] ?? []) : []));
  if (within.length === 0) return undefined;
  return {
    Min: within.reduce((a, b) => Math.min(a, b)),
    Max: within.reduce((a, b) => Math.max(a, b)),
    Mean: within.reduce((a, b) => a + b) / within.length,
  };
}
