import type { TablerIcon } from "@tabler/icons-react";
import { showError } from "../shell/notify";

/** Something that the user can do. Keys, buttons, menus and the command palette all come from this one description. */
export interface Action {
  label: string;
  icon: TablerIcon;
  /** Such as `mod+shift+z`, where `mod` is Ctrl or ⌘. Menus show the first. */
  keys?: string[];
  isDestructive?: boolean;
  when?: () => boolean;
  run: () => unknown;
}

export function isAvailable(action: Action): boolean {
  return action.when?.() ?? true;
}

/** Runs work that the user began, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    showError(error);
  }
}
