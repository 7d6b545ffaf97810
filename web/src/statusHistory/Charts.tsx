import { Button } from "@mantine/core";
import { useState } from "react";
import { Brush } from "./Brush";
import classes from "./history.module.css";
import { Plot } from "./Plot";
import { type Series, type Span, spanOf, summarise } from "./series";
import { formatMoment } from "./times";

/** The chart of the selected time, with its figures, over an overview of the whole. */
export function Charts({ label, series }: { label: string; series: Series }) {
  const [selection, setSelection] = useState<Span>();
  const [pointed, setPointed] = useState<number>();
  const whole = spanOf(series);
  const span = selection ?? whole;
  const summary = summarise(series, span);
  const [time, value] = pointed === undefined ? [] : [series.times[pointed], series.values[pointed]];
  return (
    <>
      <div className={classes.readings}>
        {(["Min", "Max", "Mean"] as const).map((name) => (
          <figure key={name} aria-label={name}>
            <figcaption>{name}</figcaption>
            <b>{summary ? series.unit.format(summary[name]) : "–"}</b>
          </figure>
        ))}
        {time !== undefined && value != null && (
          <figure aria-label="At the pointer" className={classes.pointed}>
            <figcaption>{formatMoment(time)}</figcaption>
            <b>{series.unit.format(value)}</b>
          </figure>
        )}
      </div>
      <div className={classes.chart}>
        <Plot label={label} series={series} span={span} events={{ onPoint: setPointed, onSelect: setSelection }} />
      </div>
      <div className={classes.overview}>
        <Plot label="Overview" series={series} span={whole} />
        <Brush whole={whole} selection={selection} onSelect={setSelection} />
      </div>
      <div className={classes.selection}>
        {selection ? selection.map(formatMoment).join(" to ") : "Drag across either chart to look closer."}
        {selection && (
          <Button variant="subtle" size="compact-xs" onClick={() => setSelection(undefined)}>
            Show all
          </Button>
        )}
      </div>
    </>
  );
}
