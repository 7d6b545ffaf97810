import { useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../api/client";

type Group = Schema<"ProcessGroupStatusSnapshotDTO">;

/** A component's figures, with the group that it is in. The root group is in none. */
export type Placed<Snapshot> = Snapshot & { parent?: { id: string; name: string } };

export interface Inventory {
  processors: Placed<Schema<"ProcessorStatusSnapshotDTO">>[];
  "input-ports": Placed<Schema<"PortStatusSnapshotDTO">>[];
  "output-ports": Placed<Schema<"PortStatusSnapshotDTO">>[];
  "remote-process-groups": Placed<Schema<"RemoteProcessGroupStatusSnapshotDTO">>[];
  connections: Placed<Schema<"ConnectionStatusSnapshotDTO">>[];
  "process-groups": Placed<Group>[];
}

const REFRESH_MS = 3000;
/** A large flow is asked about less often: every 20 seconds at 20,000 processors. */
const REFRESH_MS_FOR_EACH_PROCESSOR = 1;

function inventoryOf(root: Group): Inventory {
  const groups: Placed<Group>[] = [root];
  // The loop also reaches the groups that it adds.
  for (const group of groups) {
    for (const inner of group.processGroupStatusSnapshots ?? []) {
      groups.push({ ...inner.processGroupStatusSnapshot, parent: group });
    }
  }
  const all = <Snapshot extends object>(within: (group: Group) => Snapshot[] | undefined) =>
    groups.flatMap((parent) => within(parent)?.map((snapshot) => Object.assign(snapshot, { parent })) ?? []);
  return {
    processors: all((group) => group.processorStatusSnapshots?.map((each) => each.processorStatusSnapshot)),
    "input-ports": all((group) => group.inputPortStatusSnapshots?.map((each) => each.portStatusSnapshot)),
    "output-ports": all((group) => group.outputPortStatusSnapshots?.map((each) => each.portStatusSnapshot)),
    "remote-process-groups": all((group) =>
      group.remoteProcessGroupStatusSnapshots?.map((each) => each.remoteProcessGroupStatusSnapshot),
    ),
    connections: all((group) => group.connectionStatusSnapshots?.map((each) => each.connectionStatusSnapshot)),
    "process-groups": groups,
  };
}

/** Everything in the flow, by kind, kept up to date. */
export function useInventory() {
  return useQuery({
    queryKey: ["summary"],
    async queryFn({ signal }) {
      const params = { path: { id: "root" }, query: { recursive: true } };
      const { processGroupStatus } = await body(api.GET("/flow/process-groups/{id}/status", { params, signal }));
      return inventoryOf(processGroupStatus.aggregateSnapshot);
    },
    refetchInterval: ({ state }) =>
      Math.max(REFRESH_MS, (state.data?.processors.length ?? 0) * REFRESH_MS_FOR_EACH_PROCESSOR),
    structuralSharing: false,
    gcTime: 0,
  });
}
