import { Textarea } from "@mantine/core";
import type { ComponentType } from "react";
import { RulesTab } from "../rules/RulesTab";
import { ReferencesTab } from "../services/ReferencesTab";
import { type Component, shortType } from "./component";
import { PropertiesTab } from "./PropertiesTab";
import { RelationshipsTab } from "./RelationshipsTab";
import { SchedulingTab } from "./SchedulingTab";
import { SettingsTab } from "./SettingsTab";
import { StateTab } from "./StateTab";
import type { ComponentForm } from "./useComponentForm";

function CommentsTab({ form }: { form: ComponentForm }) {
  return (
    <Textarea
      aria-label="Comments"
      placeholder="Notes for whoever comes next"
      autosize
      minRows={12}
      {...form.settings.text("comments")}
    />
  );
}

interface Tab {
  name: string;
  title: string;
  content: ComponentType<{ form: ComponentForm }>;
  shows?: (component: Component) => boolean;
}

const isProcessor = ({ kind }: Component) => kind === "processor";

export const PROPERTIES: Tab = { name: "properties", title: "Properties", content: PropertiesTab };

const TABS: Tab[] = [
  PROPERTIES,
  {
    name: "rules",
    title: "Rules",
    content: RulesTab,
    shows: ({ facts }) => shortType(facts.type) === "UpdateAttribute",
  },
  { name: "relationships", title: "Relationships", content: RelationshipsTab, shows: isProcessor },
  { name: "scheduling", title: "Scheduling", content: SchedulingTab, shows: isProcessor },
  { name: "settings", title: "Settings", content: SettingsTab },
  { name: "references", title: "References", content: ReferencesTab, shows: ({ kind }) => kind === "service" },
  { name: "state", title: "State", content: StateTab, shows: isProcessor },
  { name: "comments", title: "Comments", content: CommentsTab },
];

export const tabsOf = (component: Component) => TABS.filter(({ shows }) => shows?.(component) ?? true);
