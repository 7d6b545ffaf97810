import { lazy, useState } from "react";
import { DialogBoundary } from "../dialogs/DialogBoundary";
import type { ComponentKey } from "./component";

const ComponentDialog = lazy(() => import("./ComponentDialog"));

/** A component's form on top of another dialog, which keeps its unsaved changes meanwhile. */
export function InnerComponentDialog({ component, onClose }: { component: ComponentKey; onClose: () => void }) {
  const [tab, setTab] = useState<string>();
  const { kind, id } = component;
  return (
    <DialogBoundary onClose={onClose}>
      <ComponentDialog kind={kind} id={id} tab={tab} onTab={setTab} onClose={onClose} enables={kind === "service"} />
    </DialogBoundary>
  );
}
