import { formatBytes, formatCount, formatNanos } from "../../live/format";
import { useFigures, useLive } from "../../live/store";
import { hint } from "../chrome/Hint";
import { lookOf } from "../model/looks";
import { useDetail } from "../state/view";
import classes from "./boxes.module.css";
import { Figure } from "./Figure";
import { type BoxProps, Frame } from "./Frame";
import { Heading } from "./Heading";
import { BulletinMark, CommentMark, StatusMark, ThreadMark, useRunStatus } from "./marks";

const PROBLEMS_SHOWN = 3;

function Figures({ id }: { id: string }) {
  const figures = useFigures(id);
  return (
    <div className={classes.figures} title="In the last five minutes">
      <Figure name="In" value={formatCount(figures.flowFilesIn)} detail={formatBytes(figures.bytesIn)} />
      <Figure name="Read / write" value={formatBytes(figures.bytesRead)} detail={formatBytes(figures.bytesWritten)} />
      <Figure name="Out" value={formatCount(figures.flowFilesOut)} detail={formatBytes(figures.bytesOut)} />
      <Figure name="Tasks" value={formatCount(figures.taskCount)} detail={formatNanos(figures.tasksDurationNanos)} />
    </div>
  );
}

function Problems({ problems }: { problems: string[] }) {
  const shown = problems.slice(0, problems.length > PROBLEMS_SHOWN ? PROBLEMS_SHOWN - 1 : undefined);
  return (
    <div className={classes.problems} data-count={problems.length}>
      {[...new Set(shown)].map((problem) => (
        <p key={problem} title={problem}>
          {problem}
        </p>
      ))}
      {shown.length < problems.length && (
        <small {...hint(() => problems.join("\n\n"))}>and {problems.length - shown.length} more</small>
      )}
    </div>
  );
}

function Threads({ id }: { id: string }) {
  return <ThreadMark count={useLive(({ components }) => components[id]?.activeThreadCount)} />;
}

export function ProcessorBox(box: BoxProps) {
  const { id, data } = box;
  const detail = useDetail();
  const status = useRunStatus(id, data) ?? "Stopped";
  const isFull = detail === "full";
  return (
    <Frame box={box} detail={detail} status={status}>
      <Heading look={lookOf(data.subtitle ?? "")} name={data.name} subtitle={data.subtitle}>
        {isFull && <Threads id={id} />}
        {isFull && <CommentMark comments={data.comments} />}
        <BulletinMark id={id} />
        <StatusMark status={status} problems={data.problems} />
      </Heading>
      {isFull &&
        (status === "Invalid" && data.problems?.length ? <Problems problems={data.problems} /> : <Figures id={id} />)}
    </Frame>
  );
}
