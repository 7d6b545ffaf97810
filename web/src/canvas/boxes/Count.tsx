import type { TablerIcon } from "@tabler/icons-react";
import { formatCount } from "../../live/format";
import classes from "./boxes.module.css";

interface Props {
  icon: TablerIcon;
  color?: string;
  count: number | undefined;
  /** What follows the number in words, such as "running". */
  noun: string;
}

/** An icon and a number, faded at zero. */
export function Count({ icon: Icon, color, count = 0, noun }: Props) {
  const label = `${count} ${noun}`;
  return (
    <span role="img" aria-label={label} title={label} className={classes.count} data-zero={count === 0}>
      <Icon size={14} color={count > 0 ? color : undefined} />
      {formatCount(count)}
    </span>
  );
}
