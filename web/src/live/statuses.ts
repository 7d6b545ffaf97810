import { IconAlertTriangleFilled, IconBan, IconPlayerPlayFilled, IconPlayerStopFilled } from "@tabler/icons-react";

export const STATUSES = {
  Running: { icon: IconPlayerPlayFilled, color: "var(--good)", count: "runningCount" },
  Stopped: { icon: IconPlayerStopFilled, color: "var(--stopped)", count: "stoppedCount" },
  Invalid: { icon: IconAlertTriangleFilled, color: "var(--warn)", count: "invalidCount" },
  Disabled: { icon: IconBan, color: "var(--ink-soft)", count: "disabledCount" },
} as const;
