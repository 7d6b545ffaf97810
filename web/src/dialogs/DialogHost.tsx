import { lazy } from "react";
import { DialogBoundary } from "./DialogBoundary";
import type { Dialog } from "./dialog";

const ComponentDialog = lazy(() => import("../form/ComponentDialog"));
const ConnectionDialog = lazy(() => import("../connection/ConnectionDialog"));
const ContextDialog = lazy(() => import("../parameters/ContextDialog"));
const EventDialog = lazy(() => import("../provenance/event/EventDialog"));
const GroupDialog = lazy(() => import("../settings/GroupDialog"));
const HistoryDialog = lazy(() => import("../statusHistory/HistoryDialog"));
const LabelDialog = lazy(() => import("../settings/LabelDialog"));
const NewConnectionDialog = lazy(() => import("../connection/NewConnectionDialog"));
const PortDialog = lazy(() => import("../settings/PortDialog"));
const QueueDialog = lazy(() => import("../queue/QueueDialog"));
const SetupDialog = lazy(() => import("../setup/SetupDialog"));
const TapDialog = lazy(() => import("../provenance/tap/TapDialog"));

type OnChange = (dialog: Dialog | undefined) => void;

function render(dialog: Dialog, onChange: OnChange) {
  const onClose = () => onChange(undefined);
  if (dialog.kind === "new-connection") return <NewConnectionDialog ends={dialog} onClose={onClose} />;
  const props = { id: dialog.id, tab: dialog.tab, onClose, onTab: (tab?: string) => onChange({ ...dialog, tab }) };
  switch (dialog.kind) {
    case "processor":
    case "service":
    case "reporting-task":
      return <ComponentDialog kind={dialog.kind} {...props} />;
    case "input-port":
    case "output-port":
      return <PortDialog kind={dialog.kind} {...props} />;
    case "group":
      return <GroupDialog {...props} />;
    case "label":
      return <LabelDialog {...props} />;
    case "connection":
      return <ConnectionDialog {...props} />;
    case "queue":
      return <QueueDialog {...props} />;
    case "event":
      return <EventDialog {...props} />;
    case "tap":
      return <TapDialog {...props} />;
    case "status-history":
      return <HistoryDialog {...props} />;
    case "setup":
      return <SetupDialog {...props} />;
    case "parameter-context":
      return <ContextDialog {...props} />;
  }
}

/** Shows the dialog that the address names. */
export function DialogHost({ dialog, onChange }: { dialog: Dialog | undefined; onChange: OnChange }) {
  if (!dialog) return null;
  const subject = "id" in dialog ? dialog.id : dialog.sourceId;
  return (
    <DialogBoundary key={`${dialog.kind} ${subject}`} onClose={() => onChange(undefined)}>
      {render(dialog, onChange)}
    </DialogBoundary>
  );
}
