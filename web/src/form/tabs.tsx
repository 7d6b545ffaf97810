import { Textarea } from "@mantine/core";
import type { ComponentType } from "react";
import { simpleName } from "../canvas/model/read";
import type { Tab } from "../dialogs/DialogTabs";
import { RulesTab } from "../rules/RulesTab";
import { ReferencesTab } from "../services/ReferencesTab";
import { PropertiesTab } from "./PropertiesTab";
import type { Problem } from "./problems";
import { RelationshipsTab } from "./RelationshipsTab";
import { SchedulingTab } from "./SchedulingTab";
import { SETTING_NAMES } from "./SettingRow";
import { SettingsTab } from "./SettingsTab";
import { StateTab } from "./StateTab";
import type { ComponentForm } from "./useComponentForm";

function CommentsTab({ form }: { form: ComponentForm }) {
  return (
    <Textarea
      aria-label="Comments"
      placeholder="Notes for whoever comes next"
      h="100%"
      styles={{ wrapper: { height: "100%" }, input: { height: "100%" } }}
      {...form.settings.text("comments")}
    />
  );
}

const isAbout =
  (...settings: (keyof typeof SETTING_NAMES)[]) =>
  ({ property }: Problem) =>
    settings.some((setting) => SETTING_NAMES[setting] === property);

/** The tabs that a component has. Each knows whether a problem is to be mended in it. */
export function tabsOf(form: ComponentForm): Tab[] {
  const { component, descriptors, problems } = form;
  const isProcessor = component.kind === "processor";
  const tab = (
    title: string,
    Content: ComponentType<{ form: ComponentForm }>,
    owns?: (problem: Problem) => boolean,
  ) => ({
    title,
    content: <Content form={form} />,
    hasProblems: owns && problems.some(owns),
  });
  return [
    tab("Properties", PropertiesTab, ({ property }) => descriptors.has(property ?? "")),
    simpleName(component.facts.type) === "UpdateAttribute" &&
      tab("Rules", RulesTab, ({ message }) => message.startsWith("rule ")),
    isProcessor &&
      tab(
        "Relationships",
        RelationshipsTab,
        (problem) => problem.message.startsWith("the relationship ") || isAbout("maxBackoffPeriod")(problem),
      ),
    component.kind !== "service" && tab("Scheduling", SchedulingTab, isAbout("schedulingPeriod")),
    tab("Settings", SettingsTab, isAbout("penaltyDuration", "yieldDuration")),
    isProcessor && tab("State", StateTab),
    component.kind === "service" && tab("References", ReferencesTab),
    tab("Comments", CommentsTab),
  ].filter((shown) => shown !== false);
}
