import { IconCloud, IconCpu, IconFilter, IconLogin2, IconLogout, IconNote, IconStack2 } from "@tabler/icons-react";

/** What can stand on a canvas. The sizes are NiFi's, so that an imported flow looks as it was drawn. */
export const KINDS = {
  PROCESSOR: { noun: "processor", list: "processors", icon: IconCpu, width: 352, height: 128 },
  INPUT_PORT: { noun: "input port", list: "inputPorts", icon: IconLogin2, width: 240, height: 48 },
  OUTPUT_PORT: { noun: "output port", list: "outputPorts", icon: IconLogout, width: 240, height: 48 },
  PROCESS_GROUP: { noun: "group", list: "processGroups", icon: IconStack2, width: 384, height: 176 },
  REMOTE_PROCESS_GROUP: { noun: "remote group", list: "remoteProcessGroups", icon: IconCloud, width: 384, height: 176 },
  FUNNEL: { noun: "funnel", list: "funnels", icon: IconFilter, width: 48, height: 48 },
  LABEL: { noun: "label", list: "labels", icon: IconNote, width: 240, height: 96 },
} as const;

export type Kind = keyof typeof KINDS;

export const GRID = 8;
