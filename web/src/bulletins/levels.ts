import type { Bulletin } from "../live/store";

export function levelColor(level: string): string {
  if (level === "ERROR") return "red";
  return level.startsWith("WARN") ? "orange" : "blue";
}

export function gravestColor(bulletins: Bulletin[]): string {
  const colors = new Set(bulletins.map(({ level }) => levelColor(level)));
  return ["red", "orange"].find((color) => colors.has(color)) ?? "blue";
}
