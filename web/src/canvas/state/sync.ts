import { queryOptions } from "@tanstack/react-query";
import { api, body, type Schema } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import { readBoxes, readCrumbs, readRevisions, readWires } from "../model/read";
import { withSelection } from "./selection";
import { canvas, useCanvas } from "./store";

let latest: Schema<"ProcessGroupFlowDTO"> | undefined;
let holds = 0;
let lastRequest: Promise<unknown> = Promise.resolve();

/** Keeps the old object for whatever is unchanged, so that it is not drawn again. */
function reusing<Item extends { id: string }>(old: Item[], fresh: Item[]): Item[] {
  const byId = new Map(old.map((item) => [item.id, item]));
  return fresh.map((item) => {
    const known = byId.get(item.id);
    return known && JSON.stringify(known) === JSON.stringify(item) ? known : item;
  });
}

function showLatest(): void {
  if (!latest) return;
  const old = canvas();
  const isSameGroup = latest.id === old.group.id;
  useCanvas.setState({ revisions: readRevisions(latest.flow) });
  if (isSameGroup && holds > 0) return;
  const selected = isSameGroup ? old.selected : new Set<string>();
  useCanvas.setState({
    group: latest.breadcrumb.breadcrumb,
    ancestors: readCrumbs(latest.breadcrumb).slice(0, -1),
    boxes: reusing(old.boxes, withSelection(readBoxes(latest.flow), selected)),
    wires: reusing(old.wires, readWires(latest.flow)),
    selected,
  });
}

/** Loads a group into the canvas's store. */
export function groupQuery(id: string) {
  return queryOptions({
    queryKey: ["canvas", id],
    async queryFn({ signal }) {
      const params = { path: { id }, query: { uiOnly: true } };
      latest = (await body(api.GET("/flow/process-groups/{id}", { params, signal }))).processGroupFlow;
      showLatest();
      return latest.id;
    },
    gcTime: 0,
  });
}

/** Keeps the server's news off the canvas until the returned function is called, so that nothing jumps under the hand. */
export function hold(): () => void {
  holds += 1;
  return () => {
    holds -= 1;
    showLatest();
  };
}

/** Sends a change after those before it, and then shows the flow as it is. That takes back a refused gesture. */
export function change<Answer>(request: () => Promise<Answer>): Promise<Answer> {
  const release = hold();
  const sent = lastRequest.then(request).finally(async () => {
    await queryClient.invalidateQueries({ queryKey: ["canvas"] });
    release();
  });
  lastRequest = sent.catch(() => undefined);
  return sent;
}
