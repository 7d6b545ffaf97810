import type { Schema } from "../api/client";

const KINDS = [
  "processor",
  "service",
  "reporting-task",
  "group",
  "input-port",
  "output-port",
  "label",
  "connection",
  "queue",
  "setup",
  "status-history",
  "parameter-context",
  "event",
  "tap",
] as const;

export type EndType = Schema<"ConnectableType"> | "PROCESS_GROUP";

export interface NewConnection {
  kind: "new-connection";
  groupId: string;
  sourceId: string;
  sourceType: EndType;
  destinationId: string;
  destinationType: EndType;
}

/** A dialog and its subject. For a queue, `tab` is the uuid of the selected FlowFile. */
export type Dialog = { kind: (typeof KINDS)[number]; id: string; tab?: string } | NewConnection;

export interface DialogProps {
  id: string;
  tab?: string;
  onTab: (tab: string | undefined) => void;
  onClose: () => void;
}

/** The dialog as text for the address bar. */
export function formatDialog(dialog: Dialog): string {
  const parts =
    dialog.kind === "new-connection"
      ? [dialog.groupId, dialog.sourceId, dialog.sourceType, dialog.destinationId, dialog.destinationType]
      : [dialog.id, dialog.tab];
  return [dialog.kind, ...parts].filter(Boolean).join("~");
}

export function parseDialog(text: string): Dialog | undefined {
  const [name, id, tab, sourceType, destinationId, destinationType] = text.split("~");
  if (!id) return undefined;
  if (name === "new-connection" && tab && destinationId) {
    const types = { sourceType: sourceType as EndType, destinationType: destinationType as EndType };
    return { kind: name, groupId: id, sourceId: tab, destinationId, ...types };
  }
  const kind = KINDS.find((known) => known === name);
  return kind && { kind, id, tab };
}
