import { KINDS } from "../model/kinds";
import { useDetail } from "../state/view";
import { type BoxProps, Frame } from "./Frame";
import { Heading } from "./Heading";
import { BulletinMark, StatusMark, useRunStatus } from "./marks";

export function PortBox(box: BoxProps) {
  const { id, type, data } = box;
  const status = useRunStatus(id, data) ?? "Stopped";
  return (
    <Frame box={box} detail={useDetail()} status={status}>
      <Heading look={{ icon: KINDS[type].icon, tint: "var(--accent)" }} name={data.name}>
        <BulletinMark id={id} />
        <StatusMark status={status} problems={data.problems} />
      </Heading>
    </Frame>
  );
}
