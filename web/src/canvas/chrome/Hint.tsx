import { Tooltip } from "@mantine/core";
import type { PointerEvent, ReactNode } from "react";
import { create } from "zustand";

const useHint = create<{ shown?: { anchor: DOMRect; content: ReactNode } }>(() => ({}));

export const hideHint = () => useHint.setState({ shown: undefined });

/** Props that give an element a tooltip. All share one, since a tooltip for each of a thousand boxes is slow. */
export function hint(content: () => ReactNode) {
  return {
    onPointerEnter({ currentTarget, buttons }: PointerEvent) {
      // On a part of a connection's label, it keeps clear of the whole label.
      const anchor = (currentTarget.closest("button") ?? currentTarget).getBoundingClientRect();
      if (buttons === 0) useHint.setState({ shown: { anchor, content: content() } });
    },
    onPointerLeave: hideHint,
  };
}

export function HintHost() {
  const { shown } = useHint();
  if (!shown) return null;
  const { left, top, width, height } = shown.anchor;
  return (
    <Tooltip
      key={`${left} ${top}`}
      opened
      multiline
      withArrow
      maw={440}
      label={shown.content}
      style={{ whiteSpace: "pre-line", overflowWrap: "anywhere" }}
    >
      <div style={{ position: "fixed", left, top, width, height, pointerEvents: "none" }} />
    </Tooltip>
  );
}
