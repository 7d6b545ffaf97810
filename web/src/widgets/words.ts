import { formatCount } from "../live/format";

export const plural = (count: number, noun: string) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Begins a message with a capital, unless it begins with a name from code. */
export const sentence = (message: string) =>
  message.replace(/^[a-z]+\b(?![.(])/, (word) => word.charAt(0).toUpperCase() + word.slice(1));

export const firstParagraph = (text: string) => text.split("\n\n")[0] ?? "";

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
] as const;

export function formatAge(millis: number): string {
  const [unit, length] = UNITS.find(([, length]) => millis >= 2 * length) ?? ["s", 1000];
  return `${Math.floor(millis / length)} ${unit}`;
}
