import { useQuery } from "@tanstack/react-query";
import { api, body, type Schema } from "../api/client";
import { type Service, useAllServices } from "../services/services";

export const CHANNEL = "alert channel";
const REFRESH_MS = 2000;

export type RuleEntity = Schema<"AlertRuleEntity">;

export function useRules() {
  return useQuery({
    queryKey: ["alert rules"],
    queryFn: async () => (await body(api.GET("/alerts/rules"))).rules,
    refetchInterval: REFRESH_MS,
  });
}

export function useMessages() {
  return useQuery({
    queryKey: ["alert messages"],
    queryFn: async () => (await body(api.GET("/alerts/messages"))).messages,
    refetchInterval: REFRESH_MS,
  });
}

/** The services that alerts can be sent to, whether they belong to the instance or to a group. */
export function useChannels() {
  const { data, error } = useAllServices("root");
  const isChannel = ({ component }: Service) => component.controllerServiceApis.some(({ type }) => type === CHANNEL);
  return { data: data?.filter(isChannel), error };
}
