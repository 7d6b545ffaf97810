import { Menu } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { Link, useLocation } from "@tanstack/react-router";
import { type PageEntry, pagesAt } from "./pages";
import classes from "./Shell.module.css";

export function PageMenuItems({ place }: { place: PageEntry["place"] }) {
  return pagesAt(place).map(({ path, label, icon: Icon }) => (
    <Menu.Item key={path} py={3} component={Link} to={path} leftSection={<Icon size={16} stroke={1.7} />}>
      {label}
    </Menu.Item>
  ));
}

function More() {
  const { pathname } = useLocation();
  return (
    <Menu position="bottom-start" offset={2} width={210} returnFocus={false}>
      <Menu.Target>
        <button type="button" aria-current={pagesAt("more").some(({ path }) => path === pathname) || undefined}>
          More <IconChevronDown size={14} />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        <PageMenuItems place="more" />
      </Menu.Dropdown>
    </Menu>
  );
}

export function PageLinks({ groupId }: { groupId: string }) {
  return (
    <nav aria-label="Pages" className={classes.pages}>
      <Link to="/groups/$groupId" params={{ groupId }} activeOptions={{ exact: true, includeSearch: false }}>
        Flow
      </Link>
      <Link to="/groups/$groupId/services" params={{ groupId }}>
        Services
      </Link>
      {pagesAt("bar").map(({ path, label, badge: Badge }) => (
        <Link key={path} to={path}>
          {label} {Badge && <Badge />}
        </Link>
      ))}
      <More />
    </nav>
  );
}
