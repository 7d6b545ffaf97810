import { Anchor, Button, Center } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconAlertSquareRounded, IconChecks, IconPlayerPause, IconPlayerPlay } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, body, type Schema } from "../api/client";
import { useChange } from "../dialogs/useChange";
import { linkToPage } from "../shell/navigation";
import { Page } from "../shell/Page";
import type { PageSearch } from "../shell/pages";
import { usePageSearch } from "../shell/usePageSearch";
import { Empty } from "../widgets/Empty";
import { ListIntro } from "../widgets/ListIntro";
import { ListTable } from "../widgets/ListTable";
import { BulletinCells } from "./BulletinCells";
import { BulletinFilters } from "./BulletinFilters";

const PAGE_LENGTH = 50;
const REFRESH_MS = 1500;

function filterOf({ id, message, name, source, group, level, show = "open" }: PageSearch) {
  if (id) return { id: Number(id) };
  return { message, name, source, group, level, acknowledged: show === "all" ? undefined : show !== "open" };
}

export function BulletinsPage() {
  const [search] = usePageSearch();
  const [isPaused, pause] = useDisclosure();
  const [limit, setLimit] = useState(PAGE_LENGTH);
  const filter = filterOf(search);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["bulletins", filter, limit],
    queryFn: () => body(api.GET("/bulletins", { params: { query: { ...filter, limit } } })),
    placeholderData: keepPreviousData,
    refetchInterval: !isPaused && REFRESH_MS,
    staleTime: isPaused ? "static" : 0,
    gcTime: 0,
  });
  const acknowledge = useChange(
    (meant: Schema<"BulletinFilter">) => api.POST("/bulletins/acknowledgements", { body: meant }),
    () => void refetch(),
  );
  const bulletins = data?.bulletins ?? [];
  const acknowledgeAll = () => acknowledge.mutate({ ...filter, lastId: Math.max(...bulletins.map(({ id }) => id)) });
  const isFiltered = [search.id, search.message, search.name, search.source, search.group].some(Boolean);
  return (
    <Page
      title="Bulletins"
      description="What components have reported, with repeats counted. Warnings and errors stay on the canvas until they are acknowledged."
      actions={
        <>
          <Button
            variant={isPaused ? "filled" : "default"}
            leftSection={isPaused ? <IconPlayerPlay size={16} /> : <IconPlayerPause size={16} />}
            onClick={pause.toggle}
          >
            {isPaused ? "Resume" : "Pause"}
          </Button>
          <Button
            variant="default"
            leftSection={<IconChecks size={16} />}
            disabled={isPlaceholderData || bulletins.every(({ acknowledged }) => acknowledged)}
            onClick={acknowledgeAll}
          >
            {isFiltered ? "Acknowledge these" : "Acknowledge all"}
          </Button>
        </>
      }
    >
      {search.id ? (
        <ListIntro text="The one bulletin that the link names.">
          <Anchor size="sm" href={linkToPage("/bulletins")}>
            Show all bulletins
          </Anchor>
        </ListIntro>
      ) : (
        <BulletinFilters />
      )}
      <ListTable
        label="Bulletins"
        query={{ data: data && bulletins.map((bulletin) => ({ id: `${bulletin.id} ${search.id}`, bulletin })), error }}
        columns={["Time", "Level", "Source", "Message", "Count"]}
        row={({ bulletin }) => (
          <BulletinCells
            bulletin={bulletin}
            sought={search.message?.trim().toLowerCase() ?? ""}
            startsOpen={!!search.id}
            onAcknowledge={() => acknowledge.mutate({ id: bulletin.id })}
          />
        )}
        empty={
          <Empty icon={IconAlertSquareRounded} title={isFiltered ? "No bulletin matches" : "All is quiet"}>
            {search.id && "It may have given way to newer ones."}
          </Empty>
        }
      />
      {data?.more && (
        <Center mt="sm">
          <Button variant="subtle" onClick={() => setLimit(limit * 2)}>
            Show older
          </Button>
        </Center>
      )}
    </Page>
  );
}
