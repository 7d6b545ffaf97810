import { Anchor, Badge, Table } from "@mantine/core";
import { IconAlertSquareRounded } from "@tabler/icons-react";
import { useState } from "react";
import { type Bulletin, useLive } from "../live/store";
import { linkTo } from "../shell/navigation";
import { Page } from "../shell/Page";
import { Empty } from "../widgets/Empty";
import { ListTable } from "../widgets/ListTable";
import { Pager } from "../widgets/Pager";
import { SearchInput } from "../widgets/SearchInput";
import { levelColor } from "./levels";

const PAGE_LENGTH = 50;

function Cells({ time, level, groupId, sourceId, sourceName, message }: Omit<Bulletin, "id">) {
  return (
    <>
      <Table.Td w={130}>{new Date(time).toLocaleTimeString()}</Table.Td>
      <Table.Td w={120}>
        <Badge variant="light" color={levelColor(level)}>
          {level}
        </Badge>
      </Table.Td>
      <Table.Td w={220}>
        <Anchor size="sm" href={linkTo(groupId || "root", sourceId)}>
          {sourceName}
        </Anchor>
      </Table.Td>
      <Table.Td style={{ whiteSpace: "pre-wrap" }}>{message}</Table.Td>
    </>
  );
}

export function BulletinsPage() {
  const [filter, setFilter] = useState("");
  const [wantedPage, setPage] = useState(1);
  const bulletins = useLive((live) => live.bulletins)
    .filter(({ level, sourceName, message }) =>
      `${level} ${sourceName} ${message}`.toLowerCase().includes(filter.toLowerCase()),
    )
    .reverse();
  const pages = Math.max(1, Math.ceil(bulletins.length / PAGE_LENGTH));
  const page = Math.min(wantedPage, pages);
  const shown = bulletins.slice((page - 1) * PAGE_LENGTH, page * PAGE_LENGTH);
  return (
    <Page
      title="Bulletins"
      description="What components have reported in the last five minutes, newest first."
      actions={
        <>
          <Pager noun="Page" total={pages} value={page} onChange={setPage} />
          <SearchInput label="Filter" value={filter} onChange={setFilter} />
        </>
      }
    >
      <ListTable
        label="Bulletins"
        query={{ data: shown.map((bulletin) => ({ ...bulletin, id: String(bulletin.id) })), error: null }}
        columns={["Time", "Level", "Source", "Message"]}
        row={Cells}
        empty={<Empty icon={IconAlertSquareRounded} title={filter ? "No bulletin matches" : "All is quiet"} />}
      />
    </Page>
  );
}
