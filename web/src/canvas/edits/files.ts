import { notifications } from "@mantine/notifications";
import { IconBulb } from "@tabler/icons-react";
import { queryOptions } from "@tanstack/react-query";
import { api, apiUrl, body, sentAs } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import { pick } from "../../overlay/Picker";
import { openDialog, showGroup } from "../../shell/navigation";
import type { Point } from "../model/types";
import { select } from "../state/selection";
import { canvas } from "../state/store";
import { change } from "../state/sync";
import { bringIntoView } from "../state/view";
import { freeCentre, positionAround } from "./place";

export const examplesQuery = queryOptions({
  queryKey: ["examples"],
  queryFn: async () => (await body(api.GET("/flow/examples"))).examples,
  staleTime: "static",
});

const groupPosition = (centre: Point) => positionAround("PROCESS_GROUP", freeCentre("PROCESS_GROUP", centre));

/** Adds an example as a group, and goes into it. */
export async function addExample(exampleId: string, centre: Point): Promise<void> {
  const request = { params: { path: { id: canvas().group.id } }, body: { exampleId, position: groupPosition(centre) } };
  const { id } = await change(() => body(api.POST("/process-groups/{id}/process-groups/example", request)));
  showGroup(id);
}

export async function pickExample(): Promise<string | undefined> {
  const examples = await queryClient.ensureQueryData(examplesQuery);
  const choices = examples.map(({ id, name, description }) => ({
    id,
    label: name,
    detail: description,
    keywords: description,
    icon: IconBulb,
    value: id,
  }));
  return pick("Add an example", "Choose an example", choices);
}

/** Adds each file's flow as a stopped group, and then shows what the last one lacks. */
export async function importFiles(files: File[], centre: Point): Promise<void> {
  const params = { path: { id: canvas().group.id } };
  for (const file of files) {
    const { x, y } = groupPosition(centre);
    const form = new FormData();
    form.set("file", file);
    form.set("positionX", String(x));
    form.set("positionY", String(y));
    const { id, warnings } = await change(() =>
      body(
        api.POST("/process-groups/{id}/process-groups/upload", { params, body: { file: file.name }, ...sentAs(form) }),
      ),
    );
    if (warnings.length > 0) {
      const styles = { description: { whiteSpace: "pre-line", maxHeight: 160, overflowY: "auto" } } as const;
      notifications.show({ color: "orange", title: file.name, message: warnings.join("\n"), autoClose: false, styles });
    }
    select([id]);
    bringIntoView(id);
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
