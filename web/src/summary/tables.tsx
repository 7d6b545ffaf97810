import type { Dialog } from "../dialogs/dialog";
import { formatBytes, formatNanos } from "../live/format";
import { millisUntilFull } from "../live/fullness";
import type { Collection } from "../statusHistory/subject";
import { CanvasLink, Fullness, State, UntilFull } from "./cells";
import { amount, type Column, type Field, numbers, type Row, text, traffic } from "./columns";
import type { Inventory } from "./inventory";

export interface Table<Of> {
  title: string;
  columns: Column<Of>[];
  /** The dialog that has a row's details. */
  details?: Exclude<Dialog["kind"], "new-connection">;
  hasStates?: boolean;
}

type RowOf<Kind extends Collection> = Inventory[Kind][number];
type Port = RowOf<"input-ports">;
type Connection = RowOf<"connections">;
type Group = RowOf<"process-groups">;

const name = text<Row>(
  "Name",
  (row) => row.name,
  ({ id, name, parent }) => <CanvasLink name={name || "Unnamed"} groupId={parent?.id ?? id} select={parent && id} />,
);

const group: Column<Row> = { fields: [text("Group", ({ parent }) => parent?.name ?? "")] };

const state: Column<Pick<Port, "runStatus" | "activeThreadCount" | "validationErrors">> = {
  width: 132,
  fields: [{ name: "State", heading: "State", value: (row) => row.runStatus, show: (row) => <State {...row} /> }],
};

const input = traffic<Pick<Port, "flowFilesIn" | "bytesIn">>(
  "In",
  (row) => row.flowFilesIn,
  (row) => row.bytesIn,
);
const output = traffic<Pick<Port, "flowFilesOut" | "bytesOut">>(
  "Out",
  (row) => row.flowFilesOut,
  (row) => row.bytesOut,
);
const queued = traffic<Connection | Group>(
  "Queued",
  (row) => row.flowFilesQueued,
  (row) => row.bytesQueued,
);

const content = numbers<Pick<Group, "bytesRead" | "bytesWritten">>(
  amount("Read", (row) => row.bytesRead, formatBytes),
  amount("Written", (row) => row.bytesWritten, formatBytes),
);

const sentAndReceived: Column<Group | RowOf<"remote-process-groups">>[] = [
  traffic(
    "Sent",
    (row) => row.flowFilesSent,
    (row) => row.bytesSent,
  ),
  traffic(
    "Received",
    (row) => row.flowFilesReceived,
    (row) => row.bytesReceived,
  ),
];

const fullness = (name: string, value: (row: Connection) => number): Field<Connection> => ({
  name,
  heading: name,
  value,
  show: (row) => <Fullness percent={value(row)} />,
});

const untilFull: Field<Connection> = {
  name: "Full in",
  heading: "Full in",
  // Negated, so that the first click, which brings the greatest to the top, brings the soonest.
  value: ({ predictions }) => -(millisUntilFull(predictions) ?? Infinity),
  show: ({ predictions }) => <UntilFull millis={millisUntilFull(predictions)} />,
};

const ports: Column<Port>[] = [{ fields: [name] }, group, state, input, output];

export const TABLES: { [Kind in Collection]: Table<RowOf<Kind>> } = {
  processors: {
    title: "Processors",
    details: "processor",
    hasStates: true,
    columns: [
      { fields: [name, text("Type", (row) => row.type)] },
      group,
      state,
      input,
      content,
      output,
      numbers(
        amount("Tasks", (row) => row.taskCount),
        amount("Time", (row) => row.tasksDurationNanos, formatNanos),
      ),
    ],
  },
  "input-ports": { title: "Input ports", details: "input-port", hasStates: true, columns: ports },
  "output-ports": { title: "Output ports", details: "output-port", hasStates: true, columns: ports },
  "remote-process-groups": {
    title: "Remote groups",
    columns: [
      { fields: [name, text("Address", (row) => row.targetUri)] },
      group,
      {
        width: 160,
        fields: [
          {
            name: "Transmission",
            heading: "Transmission",
            value: (row) => (row.transmissionStatus === "Transmitting" ? "Transmitting" : "Not transmitting"),
          },
        ],
      },
      ...sentAndReceived,
    ],
  },
  connections: {
    title: "Connections",
    details: "connection",
    columns: [
      { fields: [name, ...group.fields] },
      { fields: [text("Source", (row) => row.sourceName), text("Destination", (row) => row.destinationName)] },
      queued,
      {
        width: 132,
        isNumeric: true,
        fields: [
          fullness("Of count limit", (row) => row.percentUseCount),
          fullness("Of size limit", (row) => row.percentUseBytes),
        ],
      },
      numbers(untilFull),
      input,
      output,
    ],
  },
  "process-groups": {
    title: "Groups",
    details: "group",
    columns: [
      { fields: [name, text("Parent", ({ parent }) => parent?.name ?? "")] },
      queued,
      input,
      content,
      output,
      {
        ...traffic(
          "Transferred",
          (row) => row.flowFilesTransferred,
          (row) => row.bytesTransferred,
        ),
        width: 112,
      },
      ...sentAndReceived,
      numbers(
        amount("Active", (row) => row.activeThreadCount),
        amount("Time", (row) => row.processingNanos, formatNanos),
      ),
    ],
  },
};
