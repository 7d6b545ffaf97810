import { Table } from "@mantine/core";
import { IconFiles, IconTrash } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, type Schema } from "../api/client";
import { useChange } from "../dialogs/useChange";
import { confirm } from "../overlay/prompts";
import { Empty } from "../widgets/Empty";
import { IconButton } from "../widgets/IconButton";
import { ListIntro } from "../widgets/ListIntro";
import { ListTable } from "../widgets/ListTable";
import { UploadButton } from "../widgets/UploadButton";
import { listAssets, putAsset } from "./assets";

const FOR_GOOD = "The file is removed from the server. Undo cannot bring it back.";

export function AssetsTab({ id }: { id: string }) {
  const assets = useQuery({ queryKey: ["assets", id], queryFn: () => listAssets(id) });
  const upload = async (file: File) => {
    const isNew = !assets.data?.some(({ name }) => name === file.name);
    if (isNew || (await confirm(`Replace ${file.name}?`, "Replace", FOR_GOOD))) await putAsset(id, file);
  };
  const remove = useChange(async (asset: Schema<"AssetDTO">) => {
    if (!(await confirm(`Delete ${asset.name}?`, "Delete", FOR_GOOD))) return;
    await api.DELETE("/parameter-contexts/{id}/assets/{assetId}", { params: { path: { id, assetId: asset.id } } });
  });
  return (
    <>
      <ListIntro text="Files that are kept on the server for this flow. A parameter or property names one by its path.">
        <UploadButton size="xs" upload={upload} />
      </ListIntro>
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
