import { Table } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./values.module.css";

interface Props {
  label: string;
  rows: { name: string; value: ReactNode }[];
}

/** Names and their values, such as attributes or stored state. */
export function ValuesTable({ label, rows }: Props) {
  return (
    <Table aria-label={label} layout="fixed" verticalSpacing={5} horizontalSpacing={4} className={classes.values}>
      <Table.Tbody>
        {rows.map(({ name, value }) => (
          <Table.Tr key={name}>
            <Table.Th scope="row">{name}</Table.Th>
            <Table.Td>{value}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
