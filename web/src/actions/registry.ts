import { useEffect } from "react";
import type { Action } from "./action";

const sections = new Map<string, Action[]>();

/** The actions of the page that is showing, under their headings. */
export function actionSections(): [string, Action[]][] {
  return [...sections];
}

export function allActions(): Action[] {
  return [...sections.values()].flat();
}

/** Offers actions to the keyboard and the command palette while the calling component is mounted. */
export function useOfferedActions(offered: Record<string, Record<string, Action>>): void {
  useEffect(() => {
    for (const [heading, actions] of Object.entries(offered)) sections.set(heading, Object.values(actions));
    return () => {
      for (const heading of Object.keys(offered)) sections.delete(heading);
    };
  }, [offered]);
}
