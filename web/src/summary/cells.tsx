import { StatusMark, ThreadMark } from "../canvas/boxes/marks";
import { Gauge } from "../live/Gauge";
import type { RunStatus } from "../live/store";
import { linkTo } from "../shell/navigation";
import { formatAge, sentence } from "../widgets/words";
import classes from "./summary.module.css";

export function CanvasLink({ name, groupId, select }: { name: string; groupId: string; select?: string }) {
  return (
    <a href={linkTo(groupId, select)} title={`Go to ${name}`}>
      {name}
    </a>
  );
}

interface StateProps {
  runStatus: RunStatus;
  activeThreadCount: number;
  validationErrors?: string[] | null;
}

export function State({ runStatus, activeThreadCount, validationErrors }: StateProps) {
  return (
    <span className={classes.state}>
      <StatusMark status={runStatus} problems={validationErrors?.map(sentence)} />
      {runStatus}
      <ThreadMark count={activeThreadCount} />
    </span>
  );
}

export function Fullness({ percent }: { percent: number }) {
  return (
    <span className={classes.fullness}>
      <Gauge percent={percent} />
      <span>{percent}%</span>
    </span>
  );
}

export function UntilFull({ millis }: { millis: number | undefined }) {
  if (millis === undefined) return "–";
  return millis > 0 ? formatAge(millis) : <span style={{ color: "var(--bad)" }}>now</span>;
}
