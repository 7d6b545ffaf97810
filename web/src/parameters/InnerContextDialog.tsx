import { lazy, useState } from "react";
import { DialogBoundary } from "../dialogs/DialogBoundary";

const ContextDialog = lazy(() => import("./ContextDialog"));

/** A parameter context, on top of another dialog. */
export function InnerContextDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const [tab, setTab] = useState<string>();
  return (
    <DialogBoundary onClose={onClose}>
      <ContextDialog id={id} tab={tab} onTab={setTab} onClose={onClose} />
    </DialogBoundary>
  );
}
