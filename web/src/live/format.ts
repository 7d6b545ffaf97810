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

export function formatNanos(nanos = 0): string {
  return nanos < 1e9 ? `${Math.round(nanos / 1e6)} ms` : `${threeDigits.format(nanos / 1e9)} s`;
}
