import { Paper, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { Gauge } from "../live/Gauge";
import classes from "./diagnostics.module.css";

interface CardProps {
  title: string;
  /** How many of the page's six columns it takes. */
  span: 2 | 3 | 4 | 6;
  children: ReactNode;
}

export function Card({ title, span, children }: CardProps) {
  return (
    <Paper
      component="section"
      aria-label={title}
      withBorder
      className={classes.card}
      style={{ gridColumn: `span ${span}` }}
    >
      <Title order={2} size="h6">
        {title}
      </Title>
      {children}
    </Paper>
  );
}

/** How much of something is in use. */
export function Usage({ value, of, percent }: { value: string; of: string; percent: number }) {
  return (
    <div className={classes.usage}>
      <p>
        <b>{value}</b> {of}
      </p>
      <Gauge percent={percent} />
    </div>
  );
}

/** Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).map(
        ([name, value]) =>
          value != null && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
