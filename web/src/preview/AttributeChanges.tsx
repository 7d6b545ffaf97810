import { Text } from "@mantine/core";
import { ValuesTable } from "../widgets/ValuesTable";

type Attributes = Record<string, string>;

/** Without a value before, the attribute is new; without one after, it was removed. */
export function ValueChange({ before, after }: { before?: string | null; after?: string | null }) {
  return (
    <>
      {typeof before === "string" && (
        <del style={{ color: "var(--bad)", marginRight: "1ch" }}>{before || "(empty)"}</del>
      )}
      {typeof after === "string" && (
        <ins style={{ color: "var(--good)", textDecoration: "none" }}>{after || "(empty)"}</ins>
      )}
    </>
  );
}

/** The attributes that a step added, changed or removed. */
export function AttributeChanges({ before, after }: { before: Attributes; after: Attributes }) {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const rows = Array.from(new Set([...now.keys(), ...old.keys()]))
    .filter((name) => name !== "uuid" && old.get(name) !== now.get(name))
    .sort()
    .map((name) => ({
      name,
      value: <ValueChange before={old.get(name)} after={now.get(name)} />,
    }));
  if (rows.length > 0) return <ValuesTable label="Changed attributes" rows={rows} />;
  return (
    <Text size="sm" c="dimmed">
      No attribute changes.
    </Text>
  );
}
