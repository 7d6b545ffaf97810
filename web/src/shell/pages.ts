import {
  IconActivityHeartbeat,
  IconAlertSquareRounded,
  IconBell,
  IconChartLine,
  IconHash,
  IconKey,
  IconReportAnalytics,
  IconTable,
  IconTimelineEvent,
  IconVariable,
  type TablerIcon,
} from "@tabler/icons-react";
import type { FunctionComponent } from "react";
import { BulletinCount } from "../bulletins/BulletinCount";

export interface PageEntry {
  path: string;
  label: string;
  icon: TablerIcon;
  /** Where its link is: in the top bar, under More, or in the account's menu. */
  place: "bar" | "more" | "account";
  /** Beside its link in the top bar. */
  badge?: FunctionComponent;
  load: () => Promise<FunctionComponent>;
}

/** The pages that belong to no group. Each entry gives a route, a link and a command of the palette. */
export const PAGES = [
  {
    path: "/parameters",
    label: "Parameters",
    icon: IconVariable,
    place: "bar",
    load: async () => (await import("../pages/ParametersPage")).ParametersPage,
  },
  {
    path: "/summary",
    label: "Summary",
    icon: IconTable,
    place: "bar",
    load: async () => (await import("../summary/SummaryPage")).SummaryPage,
  },
  {
    path: "/provenance",
    label: "Provenance",
    icon: IconTimelineEvent,
    place: "bar",
    load: async () => (await import("../provenance/search/ProvenancePage")).ProvenancePage,
  },
  {
    path: "/bulletins",
    label: "Bulletins",
    icon: IconAlertSquareRounded,
    place: "bar",
    badge: BulletinCount,
    load: async () => (await import("../bulletins/BulletinsPage")).BulletinsPage,
  },
  {
    path: "/alerts",
    label: "Alerts",
    icon: IconBell,
    place: "bar",
    load: async () => (await import("../alerts/AlertsPage")).AlertsPage,
  },
  {
    path: "/reporting-tasks",
    label: "Reporting tasks",
    icon: IconReportAnalytics,
    place: "more",
    load: async () => (await import("../reporting/ReportingTasksPage")).ReportingTasksPage,
  },
  {
    path: "/counters",
    label: "Counters",
    icon: IconHash,
    place: "more",
    load: async () => (await import("../pages/CountersPage")).CountersPage,
  },
  {
    path: "/diagnostics",
    label: "System diagnostics",
    icon: IconActivityHeartbeat,
    place: "more",
    load: async () => (await import("../diagnostics/DiagnosticsPage")).DiagnosticsPage,
  },
  {
    path: "/node-history",
    label: "Node history",
    icon: IconChartLine,
    place: "more",
    load: async () => (await import("../statusHistory/NodeHistoryPage")).NodeHistoryPage,
  },
  {
    path: "/tokens",
    label: "API tokens",
    icon: IconKey,
    place: "account",
    load: async () => (await import("../pages/TokensPage")).TokensPage,
  },
] as const satisfies PageEntry[];

export type PagePath = (typeof PAGES)[number]["path"];

/** What follows the `?` in a page's address, such as its filters. */
export type PageSearch = Record<string, string | undefined>;

export function pagesAt(place: PageEntry["place"]): (PageEntry & { path: PagePath })[] {
  return PAGES.filter((page) => page.place === place);
}
