import { Help } from "../../widgets/Help";
import { hint } from "../chrome/Hint";
import classes from "./figures.module.css";

const PROBLEMS_SHOWN = 3;

/** What a box lacks, in the place of its figures. */
export function Problems({ problems }: { problems: string[] }) {
  const shown = problems.slice(0, problems.length > PROBLEMS_SHOWN ? PROBLEMS_SHOWN - 1 : undefined);
  return (
    <div className={classes.problems} data-count={problems.length}>
      {[...new Set(shown)].map((problem) => (
        <p key={problem} title={problem}>
          <Help text={problem} />
        </p>
      ))}
      {shown.length < problems.length && (
        <small {...hint(() => problems.join("\n\n"))}>and {problems.length - shown.length} more</small>
      )}
    </div>
  );
}
