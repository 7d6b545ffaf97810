import { IconArrowDown, IconArrowUp } from "@tabler/icons-react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, type ReactNode, useRef } from "react";
import { BulletinMark } from "../canvas/boxes/marks";
import { hideHint } from "../canvas/chrome/Hint";
import type { Column, Field, Row } from "./columns";
import classes from "./summary.module.css";

const ROW_HEIGHT = 46;

export interface Order {
  by: string;
  isDescending: boolean;
}

interface Layout<Of> {
  columns: Column<Of>[];
  buttons: (row: Of) => ReactNode;
}

interface Props<Of> extends Layout<Of> {
  label: string;
  rows: Of[];
  order: Order;
  onOrder: (order: Order) => void;
  empty: ReactNode;
}

function Heading<Of>({ column, order, onOrder }: { column: Column<Of> } & Pick<Props<Of>, "order" | "onOrder">) {
  const { fields, width, isNumeric = false } = column;
  const isSortedBy = ({ name }: Field<Of>) => name === order.by;
  const direction = order.isDescending ? "descending" : "ascending";
  const Arrow = order.isDescending ? IconArrowDown : IconArrowUp;
  return (
    <th style={{ width }} data-numeric={isNumeric} aria-sort={fields.some(isSortedBy) ? direction : undefined}>
      {fields.map((field) => (
        <button
          key={field.name}
          type="button"
          aria-label={`Sort by ${field.name}`}
          data-sorted={isSortedBy(field)}
          onClick={() => onOrder({ by: field.name, isDescending: isSortedBy(field) ? !order.isDescending : isNumeric })}
        >
          {field.heading}
          {isSortedBy(field) && <Arrow size={13} />}
        </button>
      ))}
    </th>
  );
}

function Cells<Of extends Row>({ row, columns, buttons }: Layout<Of> & { row: Of }) {
  return (
    <>
      <td>
        <BulletinMark id={row.id} />
      </td>
      {columns.map(({ fields, isNumeric }) => (
        <td key={fields[0]?.name} data-numeric={isNumeric}>
          {fields.map(({ name, value, show }) => (
            <div key={name} data-field={name} data-zero={value(row) === 0} title={show ? undefined : `${value(row)}`}>
              {(show ?? value)(row)}
            </div>
          ))}
        </td>
      ))}
      <td>{buttons(row)}</td>
    </>
  );
}

const KeptCells = memo(Cells) as typeof Cells;

/** Draws only the rows that are in view. */
export function SummaryTable<Of extends Row>({ label, rows, columns, buttons, empty, ...sorting }: Props<Of>) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const first = virtualizer.getVirtualItems()[0]?.index ?? 0;
  const shown = rows.slice(first, first + virtualizer.getVirtualItems().length);
  return (
    <div ref={scroller} className={classes.scroller} onScroll={hideHint}>
      <table aria-label={label} aria-rowcount={rows.length + 1} className={classes.table}>
        <thead>
          <tr>
            <th aria-label="Bulletins" />
            {columns.map((column) => (
              <Heading key={column.fields[0]?.name} column={column} {...sorting} />
            ))}
            <th aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: first * ROW_HEIGHT }} />
          {shown.map((row, index) => (
            <tr key={row.id} aria-rowindex={first + index + 2} style={{ height: ROW_HEIGHT }}>
              <KeptCells row={row} columns={columns} buttons={buttons} />
            </tr>
          ))}
        </tbody>
      </table>
      <div style={{ height: (rows.length - first - shown.length) * ROW_HEIGHT }} />
      {rows.length === 0 && empty}
    </div>
  );
}
