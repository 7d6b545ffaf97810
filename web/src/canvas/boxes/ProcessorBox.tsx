import { formatCount, formatNanos } from "../../live/format";
import { useFigures, useLive } from "../../live/store";
import { lookOf } from "../model/looks";
import { useDetail } from "../state/view";
import { type BoxProps, Frame } from "./Frame";
import { Heading } from "./Heading";
import { BulletinMark, CommentMark, StatusMark, ThreadMark, useRunStatus } from "./marks";
import { Problems } from "./Problems";
import { Figure, Traffic } from "./Traffic";

function Figures({ id }: { id: string }) {
  const figures = useFigures(id);
  return (
    <Traffic figures={figures}>
      <Figure name="Tasks" value={formatCount(figures.taskCount)} detail={formatNanos(figures.tasksDurationNanos)} />
    </Traffic>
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
