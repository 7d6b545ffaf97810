import { useWindowEvent } from "@mantine/hooks";
import { attempt, isAvailable } from "./action";
import { allActions } from "./registry";

/** A dialog, a menu or a text field has the keyboard. */
export function isKeyboardTaken({ target }: Event): boolean {
  if (!(target instanceof Element)) return false;
  // A target that is gone was in a dialog or menu that this very key closed.
  const isElsewhere = !target.isConnected || target.matches("input, textarea, select, [contenteditable]");
  return isElsewhere || document.querySelector("[aria-modal], [role=menu]") !== null;
}

function chordOf(event: KeyboardEvent): string {
  const key = event.key.toLowerCase();
  // Shift is part of how a keyboard layout makes a sign such as "?".
  const isSign = /^[^a-z]$/.test(key);
  const held = [(event.ctrlKey || event.metaKey) && "mod", event.altKey && "alt", event.shiftKey && !isSign && "shift"];
  return [...held.filter(Boolean), key === "+" ? "plus" : key].join("+");
}

export function useActionKeys(): void {
  useWindowEvent("keydown", (event) => {
    if (event.defaultPrevented || isKeyboardTaken(event)) return;
    const chord = chordOf(event);
    if (chord === "enter" && (event.target as Element).matches("a, button:not([data-enter-acts])")) return;
    // The browser turns this one into a paste event, which reads the clipboard without asking for permission.
    if (chord === "mod+v") return;
    if (chord === "mod+c" && getSelection()?.isCollapsed === false) return;
    const action = allActions().find((action) => action.keys?.includes(chord) && isAvailable(action));
    if (!action) return;
    event.preventDefault();
    void attempt(action.run);
  });
}
