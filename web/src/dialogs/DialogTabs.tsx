import { Tabs } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import classes from "./dialog.module.css";

export interface Tab {
  /** In lower case, it names the tab in the address. */
  title: string;
  content: ReactNode;
  hasProblems?: boolean;
}

interface Props {
  tabs: Tab[];
  tab: string | undefined;
  onTab: (tab: string | undefined) => void;
  /** At the end of the row of tabs. */
  tool?: ReactNode;
  /** Beside whichever tab shows. */
  side?: ReactNode;
}

const nameOf = ({ title }: Tab) => title.toLowerCase();

/** Fills a dialog of fixed height. An unknown `tab` gives the first. */
export function DialogTabs({ tabs, tab, onTab, tool, side }: Props) {
  const shown = tabs.find((known) => nameOf(known) === tab) ?? tabs[0];
  if (!shown) return null;
  return (
    <Tabs value={nameOf(shown)} onChange={(name) => onTab(name ?? undefined)} className={classes.panes}>
      <div className={classes.tabs}>
        <Tabs.List>
          {tabs.map((each) => (
            <Tabs.Tab
              key={each.title}
              value={nameOf(each)}
              data-autofocus={each === shown || undefined}
              rightSection={
                each.hasProblems && <IconAlertTriangle size={14} color="var(--warn)" aria-label="has problems" />
              }
            >
              {each.title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {tool}
      </div>
      <div className={classes.split}>
        <Tabs.Panel key={shown.title} value={nameOf(shown)} className={classes.pane} flex={1.3}>
          {shown.content}
        </Tabs.Panel>
        {side}
      </div>
    </Tabs>
  );
}
