import "uplot/dist/uPlot.min.css";
import { useComputedColorScheme } from "@mantine/core";
import { useElementSize, useMergedRef } from "@mantine/hooks";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import uPlot from "uplot";
import classes from "./history.module.css";
import type { Series, Span } from "./series";
import { formatTick } from "./times";

/** The room around what is plotted, in pixels. The brush lies exactly within it. */
export const MARGINS = { top: 8, right: 36, bottom: 28, left: 72 };

const MOST_MARKED_POINTS = 40;

interface Props {
  label: string;
  series: Series;
  span: Span;
  /** With these, it has a cursor and an axis of values. Without, it is an overview. */
  events?: { onPoint: (index: number | undefined) => void; onSelect: (span: Span | undefined) => void };
}

/** A canvas knows no CSS variables, so the theme's colours are read from properties that the style sheet sets. */
function looksOf(element: HTMLElement) {
  const { accentColor, caretColor, color, outlineColor, fontFamily } = getComputedStyle(element);
  const axis = { stroke: color, font: `12px ${fontFamily}`, ticks: { show: false } };
  return { axis: { ...axis, grid: { stroke: outlineColor, width: 1 } }, stroke: accentColor, fill: caretColor };
}

/** The points that no line reaches, or all of them if they are few. */
function markedPoints({ data: [, values = []], series: [time] }: uPlot): number[] {
  const [first = 0, last = 0] = time?.idxs ?? [];
  const isAlone = (index: number) => values[index - 1] == null && values[index + 1] == null;
  return Array.from({ length: last - first + 1 }, (_, index) => first + index).filter(
    (index) => last - first < MOST_MARKED_POINTS || isAlone(index),
  );
}

export function Plot({ label, series, span: [from, to], events }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const { ref: measured, width, height } = useElementSize();
  const [plot, setPlot] = useState<uPlot>();
  const scheme = useComputedColorScheme();
  const { unit } = series;
  const isOverview = !events;

  const onCursor = useEffectEvent(({ cursor }: uPlot) => events?.onPoint(cursor.idxs?.[1] ?? undefined));
  const onSelect = useEffectEvent((drawn: uPlot) => {
    const { left, width } = drawn.select;
    if (width > 0) events?.onSelect([drawn.posToVal(left, "x"), drawn.posToVal(left + width, "x")]);
    drawn.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  });

  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const { axis, stroke, fill } = looksOf(element);
    const options: uPlot.Options = {
      width: element.clientWidth,
      height: element.clientHeight,
      ms: 1,
      padding: [MARGINS.top, MARGINS.right, 0, isOverview ? MARGINS.left : 0],
      legend: { show: false },
      cursor: {
        show: !isOverview,
        y: false,
        hover: { skip: [null] },
        drag: { setScale: false, dist: 4 },
        bind: { dblclick: () => null },
      },
      scales: { y: { range: (_plot, _min, max) => [0, max ? max * 1.08 : 1] } },
      series: [
        {},
        {
          stroke,
          fill,
          width: isOverview ? 1 : 2,
          points: { show: false, filter: markedPoints, fill: stroke, size: isOverview ? 3 : 5 },
        },
      ],
      axes: [
        {
          ...axis,
          size: MARGINS.bottom,
          space: 96,
          values: (_plot, ticks, _axis, _space, step) => ticks.map((tick) => formatTick(tick, step)),
        },
        {
          ...axis,
          show: !isOverview,
          size: MARGINS.left,
          space: 44,
          incrs: unit.steps,
          values: (_plot, ticks) => ticks.map((tick) => unit.format(tick)),
        },
      ],
      hooks: { setCursor: [(drawn) => onCursor(drawn)], setSelect: [(drawn) => onSelect(drawn)] },
    };
    const drawn = new uPlot(options, [[], []], element);
    setPlot(drawn);
    return () => drawn.destroy();
  }, [unit, isOverview, scheme]);

  useEffect(() => {
    if (width > 0) plot?.setSize({ width, height });
  }, [plot, width, height]);

  useEffect(() => {
    plot?.setData([series.times, series.values], false);
    plot?.setScale("x", { min: from, max: to });
  }, [plot, series, from, to]);

  return (
    <div
      ref={useMergedRef(holder, measured)}
      role="img"
      aria-label={label}
      className={classes.plot}
      onDoubleClick={() => events?.onSelect(undefined)}
    />
  );
}
