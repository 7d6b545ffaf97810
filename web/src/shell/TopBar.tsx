import { Avatar, Menu, UnstyledButton } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { Link } from "@tanstack/react-router";
import { ActionButton } from "../actions/ActionButton";
import { ActionMenuItems } from "../actions/ActionMenuItems";
import { attempt } from "../actions/action";
import { Keys } from "../actions/Keys";
import { useOfferedActions } from "../actions/registry";
import { BulletinCount } from "../bulletins/BulletinCount";
import { Logo } from "../theme/Logo";
import classes from "./Shell.module.css";
import { useShellActions } from "./useShellActions";

export function TopBar({ user, groupId }: { user: string; groupId: string }) {
  const actions = useShellActions(groupId);
  useOfferedActions({ Everywhere: actions });
  return (
    <header className={classes.topBar}>
      <Logo size={26} />
      <nav aria-label="Pages" className={classes.pages}>
        <Link to="/groups/$groupId" params={{ groupId }} activeOptions={{ exact: true, includeSearch: false }}>
          Flow
        </Link>
        <Link to="/groups/$groupId/services" params={{ groupId }}>
          Services
        </Link>
        <Link to="/parameters">Parameters</Link>
        <Link to="/counters">Counters</Link>
        <Link to="/bulletins">
          Bulletins <BulletinCount />
        </Link>
      </nav>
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
          <ActionMenuItems sections={[[actions.tokens, actions.password], [actions.logOut]]} />
        </Menu.Dropdown>
      </Menu>
    </header>
  );
}
