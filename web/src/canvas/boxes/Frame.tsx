import { IconArrowRight } from "@tabler/icons-react";
import type { Node, NodeProps } from "@xyflow/react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { useBottleneckView, useHeat } from "../../bottlenecks/store";
import { drawWire } from "../gestures/drawWire";
import type { Kind } from "../model/kinds";
import { colourOf } from "../model/looks";
import type { BoxFacts } from "../model/types";
import { useIsLit } from "../state/path";
import { boxById, useCanvas } from "../state/store";
import type { Detail } from "../state/view";
import classes from "./boxes.module.css";
import { HeatTag } from "./HeatTag";

export type BoxProps = NodeProps<Node<BoxFacts>> & { type: Kind };

interface FrameProps {
  box: BoxProps;
  detail: Detail;
  status?: string;
  children?: ReactNode;
}

/** What all boxes but labels share: the outline, and the handle from which a wire is drawn. */
export function Frame({ box: { id, type, data }, detail, status, children }: FrameProps) {
  const isDropTarget = useCanvas(({ dropTarget }) => dropTarget === id);
  const isLit = useIsLit(id);
  const heat = useHeat(id);
  const isLimit = useBottleneckView(({ limitId }) => limitId === id);
  const [isHovered, setHovered] = useState(false);
  const colour = colourOf(data.style);
  return (
    <div
      className={classes.frame}
      data-kind={type}
      data-detail={detail}
      data-status={status}
      data-lit={isLit}
      data-hot={heat && true}
      data-limit={isLimit || undefined}
      data-coloured={colour && true}
      data-drop-target={isDropTarget || undefined}
      style={{ "--colour": colour, "--heat": heat?.share } as CSSProperties}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      {detail !== "shapes" && children}
      {(heat || isLimit) && detail !== "shapes" && <HeatTag heat={heat} isLimit={isLimit} />}
      {isHovered && data.givesOutput && detail !== "shapes" && (
        <span
          title="Drag to connect"
          className={`${classes.handle} nodrag nopan`}
          onPointerDown={(press) => {
            const source = boxById(id);
            if (source) drawWire(press, source);
          }}
        >
          <IconArrowRight size="64%" stroke={2.4} />
        </span>
      )}
    </div>
  );
}
