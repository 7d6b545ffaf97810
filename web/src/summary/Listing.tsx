import { Group, Text } from "@mantine/core";
import { IconChartLine, IconInfoCircle, IconList, IconTable, type TablerIcon } from "@tabler/icons-react";
import { useCallback, useDeferredValue, useMemo, useState } from "react";
import { formatCount } from "../live/format";
import { STATUSES } from "../live/statuses";
import { openDialog } from "../shell/navigation";
import { usePageSearch } from "../shell/usePageSearch";
import { type Collection, showHistory } from "../statusHistory/subject";
import { Choice } from "../widgets/Choice";
import { Empty } from "../widgets/Empty";
import { SearchInput } from "../widgets/SearchInput";
import { type Field, type Row, sortedBy } from "./columns";
import type { Inventory } from "./inventory";
import { SummaryTable } from "./SummaryTable";
import classes from "./summary.module.css";
import { TABLES } from "./tables";

const ANY = "any";

const STATE_OPTIONS = [
  { value: ANY, label: "Any state" },
  ...Object.keys(STATUSES).map((status) => ({ value: status, label: status })),
];

function RowButton({ label, icon: Icon, onClick }: { label: string; icon: TablerIcon; onClick: () => void }) {
  return (
    <button type="button" className={classes.button} aria-label={label} title={label} onClick={onClick}>
      <Icon size={17} stroke={1.7} />
    </button>
  );
}

function matching<Of extends Row>(rows: Of[], fields: Field<Of>[], typed: string, state: string): Of[] {
  const wanted = typed.trim().toLowerCase();
  const has = (row: Of) =>
    row.id === wanted || fields.some(({ value }) => `${value(row)}`.toLowerCase().includes(wanted));
  return rows.filter((row) => (state === ANY || row.runStatus === state) && (wanted === "" || has(row)));
}

/** One kind of component, with the filters and the order that the address names. */
export function Listing<Kind extends Collection>({ kind, inventory }: { kind: Kind; inventory: Inventory }) {
  const { title, columns, details, hasStates } = TABLES[kind];
  const all: Inventory[Kind][number][] = inventory[kind];
  const [search, changeSearch] = usePageSearch();
  // The address follows a moment later, which is too late for a field's value.
  const [typed, setTyped] = useState(search.filter ?? "");
  const filter = useDeferredValue(typed);
  const state = (hasStates && search.state) || ANY;
  const order = { by: search.sort ?? "Name", isDescending: search.order === "descending" };

  const fields = useMemo(() => columns.flatMap((column) => column.fields), [columns]);
  const searchable = useMemo(() => fields.filter(({ isSearched }) => isSearched), [fields]);
  const searched = searchable.find(({ name }) => name === search.by);
  const sortField = fields.find(({ name }) => name === order.by);
  const sorted = useMemo(
    () => (sortField ? sortedBy(all, sortField, order.isDescending) : all),
    [all, sortField, order.isDescending],
  );
  const rows = useMemo(
    () => matching(sorted, searched ? [searched] : searchable, filter, state),
    [sorted, searched, searchable, filter, state],
  );

  const buttons = useCallback(
    ({ id }: Row) => (
      <div className={classes.buttons}>
        {kind === "connections" && (
          <RowButton label="List the queue" icon={IconList} onClick={() => openDialog({ kind: "queue", id })} />
        )}
        {details && (
          <RowButton label="Details" icon={IconInfoCircle} onClick={() => openDialog({ kind: details, id })} />
        )}
        <RowButton label="Status history" icon={IconChartLine} onClick={() => showHistory({ collection: kind, id })} />
      </div>
    ),
    [kind, details],
  );

  return (
    <>
      <Group gap="xs" py="sm" wrap="nowrap">
        <SearchInput
          label="Filter"
          w={280}
          value={typed}
          onChange={(text) => {
            setTyped(text);
            changeSearch({ filter: text || undefined });
          }}
        />
        <Choice
          aria-label="Filter by"
          w={160}
          options={[
            { value: ANY, label: "By any text" },
            ...searchable.map(({ name }) => ({ value: name, label: `By ${name.toLowerCase()}` })),
          ]}
          value={searched?.name ?? ANY}
          onChange={(by) => changeSearch({ by: by === ANY ? undefined : by })}
        />
        {hasStates && (
          <Choice
            aria-label="State"
            w={140}
            options={STATE_OPTIONS}
            value={state}
            onChange={(state) => changeSearch({ state: state === ANY ? undefined : state })}
          />
        )}
        <Text role="status" size="sm" c="dimmed" ml="auto">
          Showing {formatCount(rows.length)} of {formatCount(all.length)}
        </Text>
      </Group>
      <SummaryTable
        label={title}
        rows={rows}
        columns={columns}
        buttons={buttons}
        order={order}
        onOrder={({ by, isDescending }) => changeSearch({ sort: by, order: isDescending ? "descending" : undefined })}
        empty={
          <Empty
            icon={IconTable}
            title={all.length > 0 ? "Nothing matches" : `The flow has no ${title.toLowerCase()}`}
          />
        }
      />
    </>
  );
}
