import { type Dialog, formatDialog } from "../dialogs/dialog";
import type { PagePath, PageSearch } from "./pages";
import { router } from "./router";

/** Changes part of what follows the `?` in the address, without adding a step to the browser's history. */
export function changeSearch(changes: PageSearch): void {
  void router.navigate({ to: ".", search: (search: object) => ({ ...search, ...changes }), replace: true });
}

/** Opens a dialog over the current page, or closes it. The address names it, so it can be linked to. */
export function openDialog(dialog: Dialog | undefined): void {
  changeSearch({ dialog: dialog && formatDialog(dialog) });
}

/** Opens a group's canvas, at one of its components if `select` names one. */
export function showGroup(groupId: string, select?: string): Promise<void> {
  return router.navigate({ to: "/groups/$groupId", params: { groupId }, search: { select } });
}

/** The address that `showGroup` goes to. */
export function linkTo(groupId: string, select?: string): string {
  const { href } = router.buildLocation({ to: "/groups/$groupId", params: { groupId }, search: { select } });
  return new URL(`#${href}`, location.href).href;
}

export function showServices(groupId: string): void {
  void router.navigate({ to: "/groups/$groupId/services", params: { groupId } });
}

export function showPage(to: PagePath, search: PageSearch = {}): void {
  void router.navigate({ to, search });
}

/** The address that `showPage` goes to. */
export function linkToPage(to: PagePath, search: PageSearch = {}): string {
  return `#${router.buildLocation({ to, search }).href}`;
}
