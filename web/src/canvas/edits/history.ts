import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { showGroup } from "../../shell/navigation";
import { showNotice } from "../../shell/notify";
import { canvas } from "../state/store";
import { change } from "../state/sync";

const loadHistory = () => body(api.GET("/flow/history/undo"));

export const historyQuery = queryOptions({
  queryKey: ["undo-history"],
  queryFn: loadHistory,
});

/** Takes back or repeats the instance's last edit, and goes to the group where that happens. */
export function step(direction: "undo" | "redo"): Promise<void> {
  return change(async () => {
    // Asked only now, when the edits that were still on their way have arrived.
    const next = (await loadHistory())[direction];
    if (!next) return showNotice(`There is nothing to ${direction}.`);
    // It goes there first, since the open group may be what this step removes.
    if (next.groupId && next.groupId !== canvas().group.id) await showGroup(next.groupId);
    const { label } = await body(api.POST(`/flow/${direction}`));
    showNotice(`${direction === "undo" ? "Undone" : "Redone"}: ${label}`);
  });
}
