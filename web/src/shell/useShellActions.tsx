import { useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import {
  IconCommand,
  IconInbox,
  IconKeyboard,
  IconLock,
  IconLogout,
  IconMoon,
  IconPlug,
  IconSearch,
  IconSitemap,
  IconSun,
} from "@tabler/icons-react";
import { useMemo } from "react";
import type { Action } from "../actions/action";
import { type Command, CommandPalette } from "../actions/CommandPalette";
import { ShortcutsDialog } from "../actions/ShortcutsDialog";
import { api } from "../api/client";
import { queryClient } from "../api/queryClient";
import { PasswordDialog } from "../login/PasswordDialog";
import { useSession } from "../login/session";
import { ask } from "../overlay/ask";
import { openDialog, showGroup, showPage, showServices } from "./navigation";
import { PAGES } from "./pages";

const PAGE_ACTIONS = Object.fromEntries(
  PAGES.map(({ path, label, icon }) => [path, { label: `Go to ${label}`, icon, run: () => showPage(path) }]),
);

async function openPalette(withCommands: boolean): Promise<void> {
  const command = await ask<Command>((answer) => <CommandPalette withCommands={withCommands} answer={answer} />);
  await command?.();
}

async function logOut(): Promise<void> {
  await api.DELETE("/access/logout");
  useSession.setState({ user: null });
  queryClient.clear();
}

/** The actions that every page has. `groupId` is the group that the user was last in. */
export function useShellActions(groupId: string) {
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const isDark = useComputedColorScheme() === "dark";
  return useMemo(
    () =>
      ({
        palette: { label: "Search and commands", icon: IconCommand, keys: ["mod+k"], run: () => openPalette(true) },
        search: { label: "Search the flow", icon: IconSearch, keys: ["/"], run: () => openPalette(false) },
        flow: { label: "Go to the flow", icon: IconSitemap, run: () => showGroup(groupId) },
        services: { label: "Go to Controller services", icon: IconPlug, run: () => showServices(groupId) },
        ...PAGE_ACTIONS,
        holding: {
          label: "Open the holding queue",
          icon: IconInbox,
          run: () => openDialog({ kind: "queue", id: "holding" }),
        },
        theme: {
          label: isDark ? "Use the light theme" : "Use the dark theme",
          icon: isDark ? IconSun : IconMoon,
          keys: ["shift+t"],
          run: () => setColorScheme(isDark ? "light" : "dark"),
        },
        shortcuts: {
          label: "Keyboard shortcuts",
          icon: IconKeyboard,
          keys: ["?"],
          run: () => ask((close) => <ShortcutsDialog onClose={close} />),
        },
        password: {
          label: "Change password",
          icon: IconLock,
          run: () => ask((close) => <PasswordDialog onClose={close} />),
        },
        logOut: { label: "Log out", icon: IconLogout, run: logOut },
      }) satisfies Record<string, Action>,
    [groupId, isDark, setColorScheme],
  );
}
