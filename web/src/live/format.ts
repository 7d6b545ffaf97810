const whole = new Intl.NumberFormat("en-US");
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const threeDigits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export function formatCount(count = 0): string {
  return (count < 1_000_000 ? whole : compact).format(count);
}

export function formatBytes(bytes = 0): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${(power > 0 ? threeDigits : whole).format(bytes / 1024 ** power)} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

export function formatExactly(count: number): string {
  return whole.format(count);
}

/** For what need not be whole, such as a mean. */
export function formatDecimal(value: number): string {
  return value < 100 ? threeDigits.format(value) : formatCount(Math.round(value));
}

const TIME_UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
  ["s", 1000],
] as const;

export function formatMillis(millis: number): string {
  const [unit, length] = TIME_UNITS.find(([, length]) => millis >= length) ?? ["ms", 1];
  return `${threeDigits.format(millis / length)} ${unit}`;
}

export function formatNanos(nanos = 0): string {
  return formatMillis(Math.round(nanos / 1e6));
}
