import { type Dialog, formatDialog } from "../dialogs/dialog";
import { router } from "./router";

/** Opens a dialog over the current page, or closes it. The address names it, so it can be linked to. */
export function openDialog(dialog: Dialog | undefined): void {
  void router.navigate({
    to: ".",
    search: (search: object) => ({ ...search, dialog: dialog && formatDialog(dialog) }),
    replace: true,
  });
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

export function showPage(to: "/parameters" | "/counters" | "/bulletins" | "/tokens"): void {
  void router.navigate({ to });
}
