import { useNavigate } from "@tanstack/react-router";
import { useCallback } from "react";
import { type Dialog, formatDialog } from "../dialogs/dialog";

/** Opens a dialog over the current page, or closes it. The address names it, so it can be linked to. */
export function useOpenDialog(): (dialog: Dialog | undefined) => void {
  const navigate = useNavigate();
  return useCallback(
    (dialog) =>
      void navigate({
        to: ".",
        search: (search) => ({ ...search, dialog: dialog && formatDialog(dialog) }),
        replace: true,
      }),
    [navigate],
  );
}
