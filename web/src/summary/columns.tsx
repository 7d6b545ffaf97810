import type { ReactNode } from "react";
import { formatBytes, formatCount } from "../live/format";
import type { Placed } from "./inventory";

export type Row = Placed<{ id: string; name: string; runStatus?: string }>;

/** Something to sort by. One whose value is text can also be searched. */
export interface Field<Of> {
  /** Names it in the address, and to a screen reader. */
  name: string;
  heading: string;
  value: (row: Of) => string | number;
  show?: (row: Of) => ReactNode;
  isSearched?: boolean;
}

/** As in NiFi, it may hold a second field, such as the size under a count. */
export interface Column<Of> {
  fields: Field<Of>[];
  /** In pixels. Those without share what is left. */
  width?: number;
  isNumeric?: boolean;
}

export const text = <Of,>(name: string, value: (row: Of) => string, show?: Field<Of>["show"]): Field<Of> => ({
  name,
  heading: name,
  value,
  show,
  isSearched: true,
});

export const amount = <Of,>(
  name: string,
  value: (row: Of) => number,
  format: (value: number) => string = formatCount,
  heading = name,
): Field<Of> => ({ name, heading, value, show: (row) => format(value(row)) });

export const numbers = <Of,>(...fields: Field<Of>[]): Column<Of> => ({ fields, width: 92, isNumeric: true });

/** A count of FlowFiles over their size. */
export const traffic = <Of,>(name: string, count: (row: Of) => number, bytes: (row: Of) => number): Column<Of> =>
  numbers(amount(name, count), amount(`${name} size`, bytes, formatBytes, "Size"));

const collator = new Intl.Collator(undefined, { numeric: true });

export function sortedBy<Of>(rows: Of[], { value }: Field<Of>, isDescending: boolean): Of[] {
  const sign = isDescending ? -1 : 1;
  return rows
    .map((row) => ({ row, key: value(row) }))
    .sort(({ key: a }, { key: b }) =>
      a === b ? 0 : sign * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b)),
    )
    .map(({ row }) => row);
}
