const DAY_MS = 86_400_000;

const format = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(undefined, options).format;

const day = format({ month: "short", day: "numeric" });
const minute = format({ timeStyle: "short" });
const second = format({ timeStyle: "medium" });

export const formatMoment = (time: number) => `${day(time)}, ${second(time)}`;

/** The label of a tick on an axis whose ticks are `step` apart. Midnight is named by its day. */
export function formatTick(time: number, step: number): string {
  if (step < 60_000) return second(time);
  return step >= DAY_MS || new Date(time).setHours(0, 0, 0, 0) === time ? day(time) : minute(time);
}
