import { api, type Schema } from "../../api/client";
import { STATUSES } from "../../live/statuses";
import { figuresOf, type RunStatus } from "../../live/store";
import type { Box } from "../model/types";
import { hasSelection, selectedBoxes } from "../state/selection";
import { canvas, revisionOf } from "../state/store";
import { change } from "../state/sync";

/** The states from which each request leads somewhere. */
const APPLIES_TO = {
  RUNNING: ["Stopped"],
  STOPPED: ["Running"],
  ENABLED: ["Disabled"],
  DISABLED: ["Stopped", "Invalid"],
} satisfies Record<string, RunStatus[]>;

type Request = keyof typeof APPLIES_TO;

export function runStatusOf({ id, data }: Box): RunStatus | undefined {
  return figuresOf(id).runStatus ?? data.runStatus;
}

function wouldChange(box: Box, request: Request): boolean {
  return APPLIES_TO[request].some((status) =>
    box.type === "PROCESS_GROUP" ? figuresOf(box.id)[STATUSES[status].count] : runStatusOf(box) === status,
  );
}

/** With nothing selected, a request is for the whole group. */
export function canRequest(request: Request): boolean {
  return (hasSelection() ? selectedBoxes() : canvas().boxes).some((box) => wouldChange(box, request));
}

export function request(state: Request): Promise<unknown> {
  const schedule = (id: string, components?: Record<string, Schema<"RevisionDTO">>) =>
    api.PUT("/flow/process-groups/{id}", { params: { path: { id } }, body: { id, state, components } });
  const { group } = canvas();
  if (!hasSelection()) return change(() => schedule(group.id));
  const groups = selectedBoxes("PROCESS_GROUP");
  const others = selectedBoxes().filter((box) => box.type !== "PROCESS_GROUP" && wouldChange(box, state));
  return change(async () => {
    if (others.length > 0) await schedule(group.id, Object.fromEntries(others.map(({ id }) => [id, revisionOf(id)])));
    for (const { id } of groups) await schedule(id);
  });
}

export function runOnce({ id }: Box): Promise<unknown> {
  return change(() =>
    api.PUT("/processors/{id}/run-status", {
      params: { path: { id } },
      body: { revision: revisionOf(id), state: "RUN_ONCE" },
    }),
  );
}

export function terminate({ id }: { id: string }): Promise<unknown> {
  return change(() => api.DELETE("/processors/{id}/threads", { params: { path: { id } } }));
}
