import { Text } from "@mantine/core";
import { ValuesTable } from "../widgets/ValuesTable";

type Attributes = Record<string, string>;

/** The attributes that a step added, changed or removed. */
export function AttributeChanges({ before, after }: { before: Attributes; after: Attributes }) {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const rows = Array.from(new Set([...now.keys(), ...old.keys()]))
    .filter((name) => name !== "uuid" && old.get(name) !== now.get(name))
    .sort()
    .map((name) => ({
      name,
      value: (
        <>
          {old.has(name) && <del style={{ color: "var(--bad)", marginRight: "1ch" }}>{old.get(name)}</del>}
          {now.has(name) && (
            <ins style={{ color: "var(--good)", textDecoration: "none" }}>{now.get(name) || "(empty)"}</ins>
          )}
        </>
      ),
    }));
  if (rows.length > 0) return <ValuesTable label="Changed attributes" rows={rows} />;
  return (
    <Text size="sm" c="dimmed">
      No attribute changes.
    </Text>
  );
}
