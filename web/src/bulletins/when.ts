import { serverNow } from "../api/clock";

const times = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The time of day, with the date unless that is today's. */
export function when(time: number): string {
  const isToday = new Date(time).toDateString() === new Date(serverNow()).toDateString();
  return (isToday ? times : dates).format(time);
}
