import { clamp } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, body } from "../api/client";
import type { Component } from "./subject";

/** The server keeps a recent time in detail, and a longer one at a coarser step. */
export type Period = "recent" | "long";

function request(subject: Component | "node", period: Period) {
  const query = period === "long" ? { start: 0 } : {};
  return subject === "node"
    ? api.GET("/controller/status/history", { params: { query } })
    : api.GET(`/flow/${subject.collection}/{id}/status/history`, { params: { query, path: { id: subject.id } } });
}

export function useHistory(subject: Component | "node") {
  const [period, setPeriod] = useState<Period>("recent");
  const { data: history, error } = useQuery({
    queryKey: ["status-history", subject, period],
    queryFn: async () => (await body(request(subject, period))).statusHistory,
    refetchInterval: ({ state }) => clamp((state.data?.stepMillis ?? 0) / 2, 1000, 30_000),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { history, error, period, setPeriod };
}
