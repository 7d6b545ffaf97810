import { formatBytes, formatCount } from "../../live/format";
import { useFigures } from "../../live/store";
import { KINDS } from "../model/kinds";
import { useDetail } from "../state/view";
import classes from "./boxes.module.css";
import { Count } from "./Count";
import { type BoxProps, Frame } from "./Frame";
import { Heading } from "./Heading";
import { BulletinMark, CommentMark, StateCounts, StatusMark, ThreadMark } from "./marks";
import { Problems } from "./Problems";
import { Figure, Traffic } from "./Traffic";

export function GroupBox(box: BoxProps) {
  const { id, data } = box;
  const detail = useDetail();
  const figures = useFigures(id);
  return (
    <Frame box={box} detail={detail}>
      <Heading
        look={{ icon: KINDS.PROCESS_GROUP.icon, tint: "var(--accent)" }}
        name={data.name}
        subtitle={data.comments ?? undefined}
      >
        {detail === "full" && <ThreadMark count={figures.activeThreadCount} />}
        {detail === "full" && <CommentMark comments={data.comments} />}
        <BulletinMark id={id} />
        {!!data.problems?.length && <StatusMark status="Invalid" problems={data.problems} />}
      </Heading>
      {detail === "full" && (
        <Traffic figures={figures}>
          <Figure
            name="Queued"
            value={formatCount(figures.flowFilesQueued)}
            detail={formatBytes(figures.bytesQueued)}
          />
        </Traffic>
      )}
      <div className={classes.counts}>
        <StateCounts figures={figures} />
        {detail === "full" && (
          <span className={classes.ports}>
            <Count
              icon={KINDS.INPUT_PORT.icon}
              color="var(--accent)"
              count={data.inputPorts}
              noun={data.inputPorts === 1 ? "input port" : "input ports"}
            />
            <Count
              icon={KINDS.OUTPUT_PORT.icon}
              color="var(--accent)"
              count={data.outputPorts}
              noun={data.outputPorts === 1 ? "output port" : "output ports"}
            />
          </span>
        )}
      </div>
    </Frame>
  );
}

export function RemoteGroupBox(box: BoxProps) {
  const { name, subtitle, comments, problems } = box.data;
  const detail = useDetail();
  return (
    <Frame box={box} detail={detail}>
      <Heading
        look={{ icon: KINDS.REMOTE_PROCESS_GROUP.icon, tint: "var(--ink-soft)" }}
        name={name}
        subtitle={subtitle}
      >
        <CommentMark comments={comments} />
        <StatusMark status="Invalid" problems={problems} />
      </Heading>
      {detail === "full" && <Problems problems={problems ?? []} />}
    </Frame>
  );
}
