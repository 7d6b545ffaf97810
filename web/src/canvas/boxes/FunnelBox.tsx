import { KINDS } from "../model/kinds";
import { useDetail } from "../state/view";
import { type BoxProps, Frame } from "./Frame";

export function FunnelBox(box: BoxProps) {
  return (
    <Frame box={box} detail={useDetail()}>
      <KINDS.FUNNEL.icon size={24} stroke={1.7} />
    </Frame>
  );
}
