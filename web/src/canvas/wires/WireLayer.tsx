import { type Rect, useShallow, useViewportStore, ViewportPortal } from "@xyflow/react";
import { boundsOf, grown, overlap } from "../model/geometry";
import { arrowPath, linePath, routeOf } from "../model/route";
import type { Box, Wire } from "../model/types";
import { endsOf, useCanvas } from "../state/store";
import { useDetail } from "../state/view";
import { WireView } from "./WireView";
import classes from "./wires.module.css";

const CELL = 512;
const LABEL_MARGIN = 120;

/** The part of the canvas in view, in whole cells, so that it changes seldom during a pan. */
function useVisibleArea(): Rect {
  return useViewportStore(
    useShallow(({ transform: [x, y, zoom], width, height }) => ({
      x: Math.floor(-x / zoom / CELL) * CELL,
      y: Math.floor(-y / zoom / CELL) * CELL,
      width: (Math.ceil(width / zoom / CELL) + 1) * CELL,
      height: (Math.ceil(height / zoom / CELL) + 1) * CELL,
    })),
  );
}

interface Routed {
  wire: Wire;
  from: Box;
  to: Box;
  line: string;
  bounds: Rect;
}

/** While one box is dragged, only its own wires are routed again. */
const routedWires = new WeakMap<Wire, Routed>();

function routed(wire: Wire, from: Box, to: Box): Routed {
  const known = routedWires.get(wire);
  if (known?.from === from && known.to === to) return known;
  const { start, bends, end } = routeOf(wire, from, to);
  const fresh = { wire, from, to, line: linePath(start, bends, end), bounds: boundsOf([start, ...bends, end]) };
  routedWires.set(wire, fresh);
  return fresh;
}

function VisibleWires({ wires, isFull }: { wires: Routed[]; isFull: boolean }) {
  const area = grown(useVisibleArea(), LABEL_MARGIN);
  return wires
    .filter(({ bounds }) => overlap(area, bounds))
    .map(({ wire, from, to }) => <WireView key={wire.id} wire={wire} from={from} to={to} isFull={isFull} />);
}

function Wires() {
  const boxes = useCanvas((canvas) => canvas.boxes);
  const wires = useCanvas((canvas) => canvas.wires).flatMap((wire) => {
    const ends = endsOf(wire, boxes);
    return ends ? routed(wire, ...ends) : [];
  });
  const detail = useDetail();
  if (detail !== "shapes") return <VisibleWires wires={wires} isFull={detail === "full"} />;
  return (
    <svg aria-hidden className={classes.overview}>
      <path d={wires.map(({ line }) => line).join("")} />
    </svg>
  );
}

function Draft() {
  const draft = useCanvas((canvas) => canvas.draft);
  return (
    draft && (
      <svg aria-hidden className={classes.draft}>
        <path className={classes.line} d={linePath(draft.start, [], draft.end)} />
        <path className={classes.arrow} d={arrowPath(draft.start, draft.end)} />
      </svg>
    )
  );
}

function Ghost() {
  const ghost = useCanvas((canvas) => canvas.ghost);
  return (
    ghost && (
      <div
        className={classes.ghost}
        style={{ left: ghost.x, top: ghost.y, width: ghost.width, height: ghost.height }}
      />
    )
  );
}

/**
 * Draws connections. React Flow's own edges run between fixed handles and vanish with their ends, whereas these leave a
 * box anywhere on its outline, and stay while any bend is in view.
 */
export function WireLayer() {
  return (
    <ViewportPortal>
      <Wires />
      <Draft />
      <Ghost />
    </ViewportPortal>
  );
}
