import { Code } from "@mantine/core";

/** A sentence from the server, in which backticks mark code. */
export function Help({ text }: { text: string | null | undefined }) {
  return Array.from(text?.matchAll(/`([^`]+)`|[^`]+|`/g) ?? [], ({ 0: plain, 1: code, index }) =>
    code === undefined ? (
      plain
    ) : (
      <Code
        key={index}
        fz="0.92em"
        px={3}
        py={0}
        c="inherit"
        display="inline-block"
        lh={1.3}
        style={{ overflow: "visible" }}
      >
        {code}
      </Code>
    ),
  );
}
