let lead = 0;

/** Takes in the `Date` header of an answer. */
export function noteServerTime(date: string | null): void {
  if (date) lead = Date.parse(date) - Date.now();
}

/** The time by the server's clock, to about a second. The browser's own may be far off. */
export function serverNow(): number {
  return Date.now() + lead;
}
