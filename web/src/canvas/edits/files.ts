import { api, apiUrl, body, sentAs } from "../../api/client";
import { openDialog } from "../../shell/navigation";
import { showWarnings } from "../../shell/notify";
import type { Point } from "../model/types";
import { freeGroupPosition } from "../state/room";
import { canvas } from "../state/store";
import { change } from "../state/sync";
import { reveal } from "../state/view";

/** Adds each file's flow as a stopped group, and then shows what the last one lacks. */
export async function importFiles(files: File[], centre: Point): Promise<void> {
  const params = { path: { id: canvas().group.id } };
  for (const file of files) {
    const { x, y } = freeGroupPosition(centre);
    const form = new FormData();
    form.set("file", file);
    form.set("positionX", String(x));
    form.set("positionY", String(y));
    const { id, warnings } = await change(() =>
      body(
        api.POST("/process-groups/{id}/process-groups/upload", { params, body: { file: file.name }, ...sentAs(form) }),
      ),
    );
    if (warnings.length > 0) showWarnings(file.name, warnings);
    reveal(id);
    openDialog({ kind: "setup", id });
  }
}

export function chooseFiles(): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export function download(groupId: string, format: "json" | "yaml"): void {
  const href = apiUrl(`/process-groups/${groupId}/download?format=${format}&includeReferencedServices=true`);
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}
