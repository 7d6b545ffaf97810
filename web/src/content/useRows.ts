import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";

/** Which rows of a long list are in sight, and the space that stands in for the others. */
export function useRows(count: number, height: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 12,
  });
  const items = list.getVirtualItems();
  return {
    scroller,
    indexes: items.map((item) => item.index),
    padding: { paddingTop: items[0]?.start ?? 0, paddingBottom: list.getTotalSize() - (items.at(-1)?.end ?? 0) },
    scrollTo: list.scrollToIndex,
  };
}
