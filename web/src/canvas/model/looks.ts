import {
  IconArrowBarToDown,
  IconArrowBarUp,
  IconArrowMerge,
  IconArrowsSplit2,
  IconBolt,
  IconCpu,
  IconDatabase,
  IconFileZip,
  IconPencil,
  IconScissors,
  IconTerminal2,
  IconTransform,
  IconWorld,
  IconZoomScan,
  type TablerIcon,
} from "@tabler/icons-react";

export interface Look {
  icon: TablerIcon;
  tint: string;
}

/** NiFi's type names begin with a verb, which says enough to choose a picture. */
const FAMILIES: [RegExp, TablerIcon, string][] = [
  [/SQL|Database/, IconDatabase, "indigo"],
  [/^Generate/, IconBolt, "teal"],
  [/^(Get|List|Fetch|Consume|Tail|HandleHttpRequest)/, IconArrowBarToDown, "teal"],
  [/^(Put|Publish|Post|Send|HandleHttpResponse)/, IconArrowBarUp, "blue"],
  [/^Invoke/, IconWorld, "blue"],
  [/^(Route|Distribute|Validate|Detect|Control)/, IconArrowsSplit2, "orange"],
  [/^(Split|Segment|Partition|Fork)/, IconScissors, "grape"],
  [/^(Merge|Join)/, IconArrowMerge, "grape"],
  [/^(Compress|Unpack|Package)/, IconFileZip, "grape"],
  [/^(Extract|Evaluate|Query|Lookup|Identify|Parse)/, IconZoomScan, "cyan"],
  [/^(Update|Replace|Modify)/, IconPencil, "violet"],
  [/^(Convert|Jolt|Transform|Attributes|Flatten|Encode)/, IconTransform, "violet"],
  [/^(Log|Execute|Debug)/, IconTerminal2, "gray"],
];

export function lookOf(typeName: string): Look {
  const [, icon, color] = FAMILIES.find(([verbs]) => verbs.test(typeName)) ?? [null, IconCpu, "gray"];
  return { icon, tint: `var(--mantine-color-${color}-6)` };
}

/** A colour that a flow names, unless it is some other text. */
export function colourOf(style: Record<string, string> | undefined): string | undefined {
  const colour = style?.["background-color"];
  return colour && CSS.supports("color", colour) ? colour : undefined;
}
