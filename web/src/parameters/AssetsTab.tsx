import { Group, Table, Text } from "@mantine/core";
import { IconFiles, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../api/client";
import { Empty } from "../dialogs/Empty";
import { IconButton } from "../dialogs/IconButton";
import { useChange } from "../dialogs/useChange";
import { confirm } from "../overlay/prompts";
import { ListTable } from "../pages/ListTable";
import { uploadAsset } from "./contexts";
import { UploadButton } from "./UploadButton";

export function AssetsTab({ id }: { id: string }) {
  const assets = useQuery({
    queryKey: ["assets", id],
    queryFn: () => body(api.GET("/parameter-contexts/{id}/assets", { params: { path: { id } } })),
    select: ({ assets }) => assets.map(({ asset }) => asset),
  });
  const remove = useChange(async (asset: Schema<"AssetDTO">) => {
    if (
      !(await confirm(
        `Delete ${asset.name}?`,
        "Delete",
        "The file is removed from the server. Undo cannot bring it back.",
      ))
    )
      return;
    await api.DELETE("/parameter-contexts/{id}/assets/{assetId}", { params: { path: { id, assetId: asset.id } } });
  });
  return (
    <>
      <Group justify="space-between" mb="sm" wrap="nowrap">
        <Text size="sm" c="dimmed">
          Files that are kept on the server for this flow. A parameter or property names one by its path.
        </Text>
        <UploadButton upload={(file) => uploadAsset(id, file)} />
      </Group>
      <ListTable
        label="Assets"
        query={assets}
        columns={["Name", "Path"]}
        row={(asset) => (
          <>
            <Table.Td fw={500} miw={160}>
              {asset.name}
            </Table.Td>
            <Table.Td ff="monospace" fz="xs" c={asset.missingContent ? "var(--bad)" : "dimmed"}>
              {asset.missingContent ? "The file is missing. Upload it again." : asset.path}
            </Table.Td>
            <Table.Td ta="right">
              <IconButton label={`Delete ${asset.name}`} icon={IconTrash} onClick={() => remove.mutate(asset)} />
            </Table.Td>
          </>
        )}
        empty={<Empty icon={IconFiles} title="No assets yet" />}
      />
    </>
  );
}
