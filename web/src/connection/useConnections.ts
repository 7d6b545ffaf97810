import { useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";

/** The connections of a group, with the depths that their queues had when they were fetched. */
export function useConnections(groupId: string | undefined) {
  const { data } = useQuery({
    queryKey: ["connections", groupId],
    queryFn: () => body(api.GET("/process-groups/{id}/connections", { params: { path: { id: groupId ?? "" } } })),
    enabled: groupId !== undefined,
    gcTime: 0,
  });
  return data?.connections;
}
