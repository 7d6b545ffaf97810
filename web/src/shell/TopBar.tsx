import { Avatar, Menu, UnstyledButton } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { ActionButton } from "../actions/ActionButton";
import { ActionMenuItems } from "../actions/ActionMenuItems";
import { attempt } from "../actions/action";
import { Keys } from "../actions/Keys";
import { useOfferedActions } from "../actions/registry";
import { Logo } from "../theme/Logo";
import { PageLinks, PageMenuItems } from "./PageLinks";
import classes from "./Shell.module.css";
import { useShellActions } from "./useShellActions";

export function TopBar({ user, groupId }: { user: string; groupId: string }) {
  const actions = useShellActions(groupId);
  useOfferedActions({ Everywhere: actions });
  return (
    <header className={classes.topBar}>
      <Logo size={26} />
      <PageLinks groupId={groupId} />
      <button type="button" className={classes.search} onClick={() => attempt(actions.palette.run)}>
        <IconSearch size={15} />
        <span>{actions.palette.label}</span>
        <Keys keys={actions.palette.keys} />
      </button>
      <ActionButton action={actions.shortcuts} />
      <ActionButton action={actions.theme} />
      <Menu position="bottom-end" width={200} returnFocus={false}>
        <Menu.Target>
          <UnstyledButton aria-label="Account" ml={4}>
            <Avatar name={user} color="race" size={30} />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>{user}</Menu.Label>
          <PageMenuItems place="account" />
          <ActionMenuItems sections={[[actions.password], [actions.logOut]]} />
        </Menu.Dropdown>
      </Menu>
    </header>
  );
}
