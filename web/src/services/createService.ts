import { IconPlug, type TablerIcon } from "@tabler/icons-react";
import { api, body, type Schema } from "../api/client";
import { simpleName } from "../canvas/model/read";
import { revisionOf } from "../dialogs/useChange";
import { pick } from "../overlay/Picker";
import { firstParagraph } from "../widgets/words";

export function typeChoices(types: Schema<"DocumentedTypeDTO">[], icon: TablerIcon) {
  return types.map(({ type, description, tags }) => ({
    id: type,
    value: type,
    icon,
    label: simpleName(type),
    detail: firstParagraph(description).replaceAll("`", ""),
    keywords: `${tags.join(" ")} ${description}`,
  }));
}

/**
 * Asks for a type, among those that have the interface `serviceType`, and gives the new service's id. Without a group,
 * it belongs to the instance.
 */
export async function createService(groupId: string | undefined, serviceType?: string, title = "Add a service") {
  const listed = await body(api.GET("/flow/controller-service-types", { params: { query: { serviceType } } }));
  const choices = typeChoices(listed.controllerServiceTypes, IconPlug);
  const type = await pick(title, "Type a service's name, or what it should do", choices);
  if (!type) return;
  const request = { body: { revision: revisionOf(), component: { type } } };
  const created = groupId
    ? api.POST("/process-groups/{id}/controller-services", { ...request, params: { path: { id: groupId } } })
    : api.POST("/controller/controller-services", request);
  return (await body(created)).id;
}
