import { Paper, Table } from "@mantine/core";
import type { ReactNode } from "react";
import { Pending } from "./Pending";

interface Props<Item> {
  label: string;
  query: { data: Item[] | undefined; error: Error | null };
  columns: string[];
  /** A row of cells for one item. A last cell beyond the columns holds its buttons. */
  row: (item: Item) => ReactNode;
  empty?: ReactNode;
}

/** The table that fills a page. */
export function ListTable<Item extends { id: string }>({ label, query, columns, row, empty }: Props<Item>) {
  const { data, error } = query;
  if (!data) return <Pending error={error} />;
  return (
    <Paper withBorder style={{ overflow: "hidden", overflowWrap: "anywhere" }}>
      {data.length === 0 ? (
        empty
      ) : (
        <Table aria-label={label} highlightOnHover horizontalSpacing="md" verticalSpacing={8}>
          <Table.Thead bg="var(--surface-sunken)">
            <Table.Tr>
              {columns.map((column) => (
                <Table.Th key={column} fz="xs" fw={600} c="dimmed">
                  {column}
                </Table.Th>
              ))}
              <td />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {data.map((item) => (
              <Table.Tr key={item.id}>{row(item)}</Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Paper>
  );
}
