import { Menu } from "@mantine/core";
import type { TablerIcon } from "@tabler/icons-react";
import { Fragment } from "react";
import { type Action, attempt, isAvailable } from "./action";
import { Keys } from "./Keys";

export interface Submenu {
  label: string;
  icon: TablerIcon;
  actions: Action[];
}

export type MenuEntry = Action | Submenu;

const isShown = (entry: MenuEntry) => ("actions" in entry ? entry.actions.some(isAvailable) : isAvailable(entry));

function Entry({ entry }: { entry: MenuEntry }) {
  const icon = <entry.icon size={16} stroke={1.7} />;
  if ("actions" in entry) {
    const [first, second] = entry.actions.filter(isAvailable);
    if (first && !second) return <Entry entry={first} />;
    return (
      <Menu.Sub>
        <Menu.Sub.Target>
          <Menu.Sub.Item py={3} leftSection={icon}>
            {entry.label}
          </Menu.Sub.Item>
        </Menu.Sub.Target>
        <Menu.Sub.Dropdown>
          <ActionMenuItems sections={[entry.actions]} />
        </Menu.Sub.Dropdown>
      </Menu.Sub>
    );
  }
  return (
    <Menu.Item
      py={3}
      color={entry.isDestructive ? "red" : undefined}
      leftSection={icon}
      rightSection={<Keys keys={entry.keys} />}
      onClick={() => attempt(entry.run)}
    >
      {entry.label}
    </Menu.Item>
  );
}

/** The actions that apply now, with a rule between sections. */
export function ActionMenuItems({ sections }: { sections: MenuEntry[][] }) {
  return sections
    .map((section) => section.filter(isShown))
    .filter((section) => section.length > 0)
    .map((section, index) => (
      <Fragment key={section[0]?.label}>
        {index > 0 && <Menu.Divider />}
        {section.map((entry) => (
          <Entry key={entry.label} entry={entry} />
        ))}
      </Fragment>
    ));
}
