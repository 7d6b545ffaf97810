import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect } from "react";
import { api, apiUrl, type Schema } from "../api/client";
import { refreshQueries } from "../api/queryClient";
import { expireBulletins, updateBulletins } from "../bulletins/shown";
import { useLive } from "./store";

type Events = Schema<"LiveEvents">;

const RECONNECT_MS = 1500;

let flowVersion: number | undefined;

function listen(source: EventSource): void {
  const on = <Name extends keyof Events>(name: Name, handle: (data: Events[Name]) => void) =>
    source.addEventListener(name, (event) => handle(JSON.parse(event.data)));

  source.onopen = () => useLive.setState({ isOffline: false, bulletins: [] });
  on("flow", ({ version }) => {
    if (version !== flowVersion) void refreshQueries();
    flowVersion = version;
  });
  on("status", ({ components, instance }) =>
    useLive.setState((live) => ({ instance, components: { ...live.components, ...components } })),
  );
  on("bulletins", ({ bulletins }) => updateBulletins(bulletins));
}

function subscribe(groupId: string | undefined): () => void {
  let source: EventSource;
  let retry: number | undefined;
  const connect = () => {
    source = new EventSource(apiUrl(`/flow/events${groupId ? `?group=${encodeURIComponent(groupId)}` : ""}`));
    listen(source);
    source.onerror = () => {
      source.close();
      flowVersion = undefined;
      useLive.setState({ isOffline: true });
      // A stream does not say why it failed. An ordinary call leads to the login page if the session is over.
      api.GET("/flow/current-user").catch(() => undefined);
      retry = window.setTimeout(connect, RECONNECT_MS);
    };
  };
  connect();
  const expiry = setInterval(expireBulletins, 5000);
  return () => {
    source.close();
    clearTimeout(retry);
    clearInterval(expiry);
  };
}

/** Follows the instance, and a group's components. A hidden tab costs the server nothing. */
export function useLiveEvents(groupId: string | undefined): void {
  const isVisible = useDocumentVisibility() === "visible";
  useEffect(() => (isVisible ? subscribe(groupId) : undefined), [groupId, isVisible]);
}
