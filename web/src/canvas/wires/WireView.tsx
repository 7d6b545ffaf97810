import { type CSSProperties, type MouseEvent, memo, type PointerEvent } from "react";
import { attempt } from "../../actions/action";
import { useHeat } from "../../bottlenecks/store";
import { fullnessOf } from "../../live/fullness";
import { useLive } from "../../live/store";
import { named } from "../edits/batch";
import { saveShape, showShapes, withBendAdded, withBendMoved, withBendRemoved } from "../edits/bends";
import { dragWireEnd } from "../gestures/drawWire";
import { screenPointOf, trackDrag } from "../gestures/trackDrag";
import { arrowPath, linePath, routeOf } from "../model/route";
import type { Box, Point, Wire } from "../model/types";
import { useIsLit } from "../state/path";
import { useCanvas } from "../state/store";
import { toCanvas } from "../state/view";
import { WireLabel } from "./WireLabel";
import classes from "./wires.module.css";

interface WireViewProps {
  wire: Wire;
  from: Box;
  to: Box;
  isFull: boolean;
}

const placedAt = ({ x, y }: Point) => ({ left: x, top: y });

export const WireView = memo(function WireView({ wire, from, to, isFull }: WireViewProps) {
  const { id } = wire;
  const isSelected = useCanvas(({ selected }) => selected.has(id));
  const isDropTarget = useCanvas(({ dropTarget }) => dropTarget === id);
  const isBlocked = useLive(({ components }) => fullnessOf(components[id]) >= 100);
  const isInUse = useLive(({ components }) => Boolean(components[id]?.flowFilesIn));
  const isLit = useIsLit(id);
  const heat = useHeat(id);
  const route = routeOf(wire, from, to);
  const line = linePath(route.start, route.bends, route.end);

  const dragBend = (index: number) => (press: PointerEvent) =>
    trackDrag(press, {
      move: (point) => showShapes(new Map([[id, withBendMoved(route, index, point)]])),
      drop: (point) => saveShape(id, withBendMoved(route, index, point)),
    });

  /** A double-click adds a bend on the line, and removes one on a bend. */
  const toggleBend = (index?: number) => (event: MouseEvent) => {
    event.stopPropagation();
    const shape =
      index === undefined ? withBendAdded(route, toCanvas(screenPointOf(event))) : withBendRemoved(route, index);
    void attempt(() => saveShape(id, shape));
  };

  return (
    <div
      className={`${classes.wire} nopan`}
      data-wire={id}
      data-far={!isFull || undefined}
      data-selected={isSelected || undefined}
      data-drop-target={isDropTarget || undefined}
      data-in-use={isInUse || undefined}
      data-lit={isLit}
      data-hot={heat && true}
      style={heat && ({ "--heat": heat.share } as CSSProperties)}
      data-blocked={isBlocked || undefined}
    >
      <svg aria-hidden onDoubleClick={toggleBend()}>
        <path className={classes.reach} d={line} />
        <path className={classes.line} d={line} />
        <path className={classes.arrow} d={arrowPath(route.bends.at(-1) ?? route.start, route.end)} />
      </svg>
      <WireLabel
        wire={wire}
        title={`${named([from])} to ${named([to])}`}
        isFull={isFull}
        note={heat?.text}
        style={placedAt(route.label)}
        onPointerDown={dragBend(route.labelIndex)}
      />
      {isSelected && (
        <>
          {route.bends.map((bend, index) => (
            <span
              key={index}
              aria-hidden
              title="Drag to move this bend, or double-click to remove it"
              className={classes.grip}
              style={placedAt(bend)}
              onPointerDown={dragBend(index)}
              onDoubleClick={toggleBend(index)}
            />
          ))}
          <span
            title="Drag to another component"
            className={classes.endGrip}
            style={placedAt(route.end)}
            onPointerDown={(press) => dragWireEnd(press, wire, from)}
          />
        </>
      )}
    </div>
  );
});
