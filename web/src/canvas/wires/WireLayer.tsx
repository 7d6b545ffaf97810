import { type Rect, useShallow, useViewportStore, ViewportPortal } from "@xyflow/react";
import { boundsOf, grown, overlap } from "../model/geometry";
import { arrowPath, linePath, routeOf } from "../model/route";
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

function useRoutedWires() {
  const boxes = useCanvas((canvas) => canvas.boxes);
  return useCanvas((canvas) => canvas.wires).flatMap((wire) => {
    const ends = endsOf(wire, boxes);
    return ends ? { wire, from: ends[0], to: ends[1], ...routeOf(wire, ...ends) } : [];
  });
}

function VisibleWires({ wires, isFull }: { wires: ReturnType<typeof useRoutedWires>; isFull: boolean }) {
  const area = grown(useVisibleArea(), LABEL_MARGIN);
  return wires
    .filter(({ start, bends, end }) => overlap(area, boundsOf([start, ...bends, end])))
    .map(({ wire, from, to }) => <WireView key={wire.id} wire={wire} from={from} to={to} isFull={isFull} />);
}

function Wires() {
  const wires = useRoutedWires();
  const detail = useDetail();
  if (detail !== "shapes") return <VisibleWires wires={wires} isFull={detail === "full"} />;
  return (
    <svg aria-hidden className={classes.overview}>
      <path d={wires.map(({ start, bends, end }) => linePath(start, bends, end)).join("")} />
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
