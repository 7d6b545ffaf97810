import type { CSSProperties } from "react";
import { levelOf } from "./fullness";
import classes from "./gauge.module.css";

interface Props {
  percent: number;
  /** Where it is expected to stand soon. */
  expectedPercent?: number;
  /** Without one, it only pictures a figure that is written beside it. */
  label?: string;
}

/** A bar that fills towards a limit. */
export function Gauge({ percent, expectedPercent = 0, label }: Props) {
  const meter = label ? { role: "meter", "aria-label": label, "aria-valuenow": percent } : {};
  return (
    <span
      className={classes.gauge}
      data-level={levelOf(percent)}
      style={{ "--filled": `${percent}%`, "--expected": `${expectedPercent}%` } as CSSProperties}
      {...meter}
    />
  );
}
