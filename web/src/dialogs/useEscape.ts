import { useWindowEvent } from "@mantine/hooks";
import { useRef } from "react";

/** What closes itself first: a field whose drop-down Mantine has opened, a pop-over, and the content viewer's search. */
const TAKES_ESCAPE = '[data-mantine-stop-propagation="true"], .mantine-Popover-dropdown, .cm-search';

/** Answers Escape only in the dialog that is on top. The result is the `ref` of an element in the dialog. */
export function useEscape(onEscape: () => void) {
  const inside = useRef<HTMLFormElement>(null);
  useWindowEvent(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      if ((event.target as Element).closest(TAKES_ESCAPE)) return;
      if (Array.from(document.querySelectorAll("[aria-modal]")).at(-1)?.contains(inside.current)) onEscape();
    },
    { capture: true },
  );
  return inside;
}
