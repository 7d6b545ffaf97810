import { Button, Table } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconKey, IconPlus, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { useChange } from "../dialogs/useChange";
import { confirm } from "../overlay/prompts";
import { Page } from "../shell/Page";
import { Empty } from "../widgets/Empty";
import { Help } from "../widgets/Help";
import { IconButton } from "../widgets/IconButton";
import { ListTable } from "../widgets/ListTable";
import { NewTokenDialog } from "./NewTokenDialog";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const when = (time: number | null | undefined) => (time ? dates.format(time) : "Never");

export function TokensPage() {
  const tokens = useQuery({
    queryKey: ["tokens"],
    queryFn: async () => (await body(api.GET("/access/api-tokens"))).tokens,
  });
  const [adding, add] = useDisclosure();
  const revoke = useChange(async ({ id, name }: { id: string; name: string }) => {
    if (!(await confirm(`Revoke ${name}?`, "Revoke", "Whatever uses this token is refused from now on."))) return;
    await api.DELETE("/access/api-tokens/{id}", { params: { path: { id } } });
  });
  return (
    <Page
      title="API tokens"
      description={
        <Help text="A script sends one in the header `Authorization: Bearer TOKEN`, in place of a password." />
      }
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={add.open}>
          New token
        </Button>
      }
    >
      <ListTable
        label="API tokens"
        query={tokens}
        columns={["Name", "Created", "Last used", "Expires"]}
        row={(token) => (
          <>
            <Table.Td fw={500}>{token.name}</Table.Td>
            <Table.Td>{when(token.created)}</Table.Td>
            <Table.Td>{when(token.lastUsed)}</Table.Td>
            <Table.Td>{when(token.expires)}</Table.Td>
            <Table.Td ta="right">
              <IconButton label={`Revoke ${token.name}`} icon={IconTrash} onClick={() => revoke.mutate(token)} />
            </Table.Td>
          </>
        )}
        empty={<Empty icon={IconKey} title="No tokens yet" />}
      />
      {adding && <NewTokenDialog onClose={add.close} />}
    </Page>
  );
}
