import { IconPlug } from "@tabler/icons-react";
import { api, body } from "../api/client";
import { simpleName } from "../canvas/model/read";
import { revisionOf } from "../dialogs/useChange";
import { pick } from "../overlay/Picker";
import { firstParagraph } from "../widgets/words";

/** Asks for a type, among those that have the interface `serviceType`, and gives the new service's id. */
export async function createService(groupId: string, serviceType?: string): Promise<string | undefined> {
  const listed = await body(api.GET("/flow/controller-service-types", { params: { query: { serviceType } } }));
  const choices = listed.controllerServiceTypes.map(({ type, description, tags }) => ({
    id: type,
    value: type,
    icon: IconPlug,
    label: simpleName(type),
    detail: firstParagraph(description).replaceAll("`", ""),
    keywords: `${tags.join(" ")} ${description}`,
  }));
  const type = await pick("Add a service", "Type a service's name, or what it should do", choices);
  if (!type) return;
  const request = { params: { path: { id: groupId } }, body: { revision: revisionOf(), component: { type } } };
  return (await body(api.POST("/process-groups/{id}/controller-services", request))).id;
}
