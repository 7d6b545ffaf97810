import { Table } from "@mantine/core";
import Papa from "papaparse";
import { useMemo } from "react";
import classes from "./content.module.css";
import { useRows } from "./useRows";

const ROW_HEIGHT = 28;
const MOST_COLUMNS = 200;
/** How many rows decide the widths of the columns, which then stay as they are while it scrolls. */
const MEASURED_ROWS = 100;

function parse(text: string, hasHeader: boolean) {
  const rows = Papa.parse<string[]>(text, { skipEmptyLines: true }).data;
  const count = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: Math.min(count, MOST_COLUMNS) }, (_, index) => {
    const longest = Math.max(4, ...rows.slice(0, MEASURED_ROWS).map((row) => row[index]?.length ?? 0));
    return { index, title: (hasHeader && rows[0]?.[index]) || `${index + 1}`, width: Math.min(longest, 48) + 4 };
  });
  return { columns, hidden: count - columns.length, rows: hasHeader ? rows.slice(1) : rows };
}

export function TableView({ text, hasHeader }: { text: string; hasHeader: boolean }) {
  const { columns, hidden, rows } = useMemo(() => parse(text, hasHeader), [text, hasHeader]);
  const { scroller, indexes, padding } = useRows(rows.length, ROW_HEIGHT);
  return (
    <div ref={scroller} className={classes.table}>
      <Table stickyHeader withColumnBorders layout="fixed" verticalSpacing={0} aria-label="Content">
        {hidden > 0 && <Table.Caption>{hidden} more columns show in the Text view.</Table.Caption>}
        <Table.Thead>
          <Table.Tr h={ROW_HEIGHT}>
            {columns.map(({ index, title, width }) => (
              <Table.Th key={index} w={`${width}ch`} title={title}>
                {title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          <tr style={{ height: padding.paddingTop }} />
          {indexes.map((row) => (
            <Table.Tr key={row} h={ROW_HEIGHT}>
              {columns.map(({ index }) => (
                <Table.Td key={index} title={rows[row]?.[index]}>
                  {rows[row]?.[index]}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
          <tr style={{ height: padding.paddingBottom }} />
        </Table.Tbody>
      </Table>
    </div>
  );
}
