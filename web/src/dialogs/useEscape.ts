import { useWindowEvent } from "@mantine/hooks";
import { useRef } from "react";

/** Answers Escape only in the dialog that is on top. The result is the `ref` of an element in the dialog. */
export function useEscape(onEscape: () => void) {
  const inside = useRef<HTMLFormElement>(null);
  useWindowEvent(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      // Mantine marks a field whose drop-down is open, and which needs the key itself.
      if ((event.target as Element).matches('[data-mantine-stop-propagation="true"]')) return;
      if (Array.from(document.querySelectorAll("[aria-modal]")).at(-1)?.contains(inside.current)) onEscape();
    },
    { capture: true },
  );
  return inside;
}
