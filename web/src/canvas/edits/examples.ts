import { IconBulb } from "@tabler/icons-react";
import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import { pick } from "../../overlay/Picker";
import { openDialog, showGroup } from "../../shell/navigation";
import type { Point } from "../model/types";
import { freeGroupPosition } from "../state/room";
import { canvas } from "../state/store";
import { change } from "../state/sync";

export const examplesQuery = queryOptions({
  queryKey: ["examples"],
  queryFn: async () => (await body(api.GET("/flow/examples"))).examples,
  staleTime: "static",
});

/** Adds an example as a group, and goes into it. One that relies on folders or hosts opens with its set-up. */
export async function addExample(exampleId: string, centre: Point): Promise<void> {
  const params = { path: { id: canvas().group.id } };
  const request = { params, body: { exampleId, position: freeGroupPosition(centre) } };
  await change(async () => {
    const { id } = await body(api.POST("/process-groups/{id}/process-groups/example", request));
    const { problems, touches } = await body(api.GET("/process-groups/{id}/needs", { params: { path: { id } } }));
    await showGroup(id);
    if (problems.length + touches.length > 0) openDialog({ kind: "setup", id });
  });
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
