import { clamp } from "@mantine/hooks";
import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import classes from "./history.module.css";
import { MARGINS } from "./Plot";
import type { Span } from "./series";
import { formatMoment } from "./times";

/** As shares of the whole. */
const SHORTEST = 0.004;
const KEY_STEP = 0.02;

interface Props {
  whole: Span;
  selection: Span | undefined;
  onSelect: (span: Span | undefined) => void;
}

/** Lies over the overview. Drag on it to select a time, drag that to move it, or drag an end. A click selects all. */
export function Brush({ whole, selection, onSelect }: Props) {
  const [first, last] = whole;
  const length = last - first;
  const within = (time: number) => clamp(time, first, last);
  const [from, to] = (selection ?? whole).map(within) as Span;
  const drag = useRef<(time: number) => void>(undefined);

  function timeAt({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return first + ((clientX - left) / width) * length;
  }

  function selectBetween(anchor: number, time: number): void {
    const ends = [anchor, within(time)];
    if (Math.abs(anchor - within(time)) >= SHORTEST * length) onSelect([Math.min(...ends), Math.max(...ends)]);
  }

  function onPointerDown(press: PointerEvent): void {
    if (press.button !== 0) return;
    const start = timeAt(press);
    const { part } = (press.target as HTMLElement).dataset;
    press.currentTarget.setPointerCapture(press.pointerId);
    if (part === "Start" || part === "End") {
      drag.current = (time) => selectBetween(part === "Start" ? to : from, time);
    } else if (part === "window" && selection) {
      drag.current = (time) => {
        const shift = clamp(time - start, first - from, last - to);
        onSelect([from + shift, to + shift]);
      };
    } else {
      onSelect(undefined);
      drag.current = (time) => selectBetween(within(start), time);
    }
  }

  const handle = (name: string, time: number, anchor: number) => (
    <div
      role="slider"
      tabIndex={0}
      aria-label={`${name} of the selection`}
      aria-valuemin={first}
      aria-valuemax={last}
      aria-valuenow={Math.round(time)}
      aria-valuetext={formatMoment(time)}
      data-part={name}
      onKeyDown={({ key }: KeyboardEvent) => {
        const direction = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (direction) selectBetween(anchor, time + direction * KEY_STEP * length);
      }}
    />
  );

  const percent = (millis: number) => `${(100 * millis) / length}%`;
  return (
    <div
      className={classes.brush}
      style={MARGINS}
      onPointerDown={onPointerDown}
      onPointerMove={(move) => drag.current?.(timeAt(move))}
      onLostPointerCapture={() => {
        drag.current = undefined;
      }}
    >
      <div
        data-part="window"
        data-movable={selection && true}
        className={classes.window}
        style={{ left: percent(from - first), width: percent(to - from) }}
      >
        {handle("Start", from, to)}
        {handle("End", to, from)}
      </div>
    </div>
  );
}
