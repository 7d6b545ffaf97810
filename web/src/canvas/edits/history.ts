import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import { showGroup } from "../../shell/navigation";
import { showNotice } from "../../shell/notify";
import { canvas } from "../state/store";
import { change } from "../state/sync";

export const historyQuery = queryOptions({
  queryKey: ["undo-history"],
  queryFn: () => body(api.GET("/flow/history/undo")),
});

/** Takes back or repeats the instance's last edit, and goes to the group where that happens. */
export function step(direction: "undo" | "redo"): Promise<void> {
  return change(async () => {
    // Asked only now, when the edits that were still on their way have arrived.
    if (!(await queryClient.fetchQuery(historyQuery))[direction])
      return showNotice(`There is nothing to ${direction}.`);
    const { label, groupId } = await body(api.POST(`/flow/${direction}`));
    showNotice(`${direction === "undo" ? "Undone" : "Redone"}: ${label}`);
    if (groupId && groupId !== canvas().group.id) showGroup(groupId);
  });
}
