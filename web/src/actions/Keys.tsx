import { Text } from "@mantine/core";

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

const NAMES: Record<string, string> = {
  mod: isApple ? "⌘" : "Ctrl",
  alt: isApple ? "⌥" : "Alt",
  plus: "+",
  escape: "Esc",
  delete: "Del",
  arrowup: "↑",
  arrowdown: "↓",
  arrowleft: "←",
  arrowright: "→",
};

export function formatChord(chord: string): string {
  return chord
    .split("+")
    .map((key) => NAMES[key] ?? key.charAt(0).toUpperCase() + key.slice(1))
    .join(" ");
}

export function Keys({ keys }: { keys?: string[] }) {
  return (
    keys?.[0] && (
      <Text span aria-hidden size="xs" c="dimmed" style={{ whiteSpace: "nowrap" }}>
        {formatChord(keys[0])}
      </Text>
    )
  );
}
