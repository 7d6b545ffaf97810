// Events are told apart by milliseconds, so times show in full, in the browser's time zone.

const day = new Intl.DateTimeFormat("en-CA", { year: "numeric", month: "2-digit", day: "2-digit" });
const clock = new Intl.DateTimeFormat("en-GB", {
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
});

export const formatDay = (millis: number) => day.format(millis);

export const formatClock = (millis: number) => clock.format(millis);

export const formatMoment = (millis: number) => `${formatDay(millis)} ${formatClock(millis)}`;
