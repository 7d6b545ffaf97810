import { useDebouncedValue } from "@mantine/hooks";
import { type Rect, useViewportStore } from "@xyflow/react";
import { memo, type PointerEvent } from "react";
import { boundsOf, cornersOf, middleOf, minus, plus, times } from "../model/geometry";
import type { Box } from "../model/types";
import { useCanvas } from "../state/store";
import { centreOn } from "../state/view";
import classes from "./chrome.module.css";

const SIZE = { width: 214, height: 124 };
const LARGEST_SCALE = 0.07;
const FILLED_SHARE = 0.86;
const SETTLE_MS = 100;

const pathOf = (boxes: Box[]) =>
  boxes.map(({ position: { x, y }, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");

function Window({ area, scale }: { area: Rect; scale: number }) {
  const {
    transform: [x, y, zoom],
    width,
    height,
  } = useViewportStore();
  const corner = times(minus({ x: -x / zoom, y: -y / zoom }, area), scale);
  const style = {
    translate: `${corner.x}px ${corner.y}px`,
    width: (width / zoom) * scale,
    height: (height / zoom) * scale,
  };
  return <div className={classes.window} style={style} />;
}

const Overview = memo(function Overview({ boxes }: { boxes: Box[] }) {
  const bounds = boundsOf(boxes.flatMap(cornersOf));
  const scale = Math.min(
    LARGEST_SCALE,
    FILLED_SHARE * Math.min(SIZE.width / bounds.width, SIZE.height / bounds.height),
  );
  const [width, height] = [SIZE.width / scale, SIZE.height / scale];
  const area = { ...minus(middleOf(bounds), { x: width / 2, y: height / 2 }), width, height };

  function follow({ buttons, currentTarget, pointerId, nativeEvent }: PointerEvent) {
    if (buttons !== 1) return;
    if (nativeEvent.type === "pointerdown") currentTarget.setPointerCapture(pointerId);
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    centreOn(plus(area, times(minus(nativeEvent, currentTarget.getBoundingClientRect()), 1 / scale)));
  }

  return (
    <div
      role="img"
      aria-label="Minimap"
      className={classes.minimap}
      style={SIZE}
      onPointerDown={follow}
      onPointerMove={follow}
    >
      <svg aria-hidden {...SIZE} viewBox={`${area.x} ${area.y} ${width} ${height}`}>
        <path fill="var(--line)" d={pathOf(boxes.filter(({ type }) => type === "LABEL"))} />
        <path fill="var(--wire)" d={pathOf(boxes.filter(({ type }) => type !== "LABEL"))} />
        <path fill="var(--accent)" d={pathOf(boxes.filter(({ selected }) => selected))} />
      </svg>
      <Window area={area} scale={scale} />
    </div>
  );
});

/** React Flow's minimap draws every box again for each frame of a pan or a drag. Here only the window moves. */
export function Minimap() {
  const [boxes] = useDebouncedValue(
    useCanvas((canvas) => canvas.boxes),
    SETTLE_MS,
  );
  return boxes.length > 0 && <Overview boxes={boxes} />;
}
