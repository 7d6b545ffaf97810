import { Outlet, useSearch } from "@tanstack/react-router";
import { Suspense } from "react";
import { DialogHost } from "../dialogs/DialogHost";
import { parseDialog } from "../dialogs/dialog";
import { useOpenDialog } from "./useOpenDialog";

export function Shell() {
  const { dialog } = useSearch({ from: "__root__" });
  return (
    <Suspense>
      <Outlet />
      <DialogHost dialog={dialog ? parseDialog(dialog) : undefined} onChange={useOpenDialog()} />
    </Suspense>
  );
}
