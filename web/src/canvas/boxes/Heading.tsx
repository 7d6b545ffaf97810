import { type CSSProperties, createElement, type ReactNode } from "react";
import type { Look } from "../model/looks";
import classes from "./boxes.module.css";

interface HeadingProps {
  look: Look;
  name: string;
  subtitle?: string;
  children?: ReactNode;
}

const LONG_NAME = 28;

/** Lets a name such as PutDatabaseRecord wrap between its words. */
const breakable = (name: string) =>
  name
    .split(/(?<=[a-z_])(?=[A-Z])/)
    .flatMap((word, index) => [createElement("wbr", { key: index }), word])
    .slice(1);

export function Heading({ look, name, subtitle, children }: HeadingProps) {
  return (
    <div className={classes.heading}>
      <span className={classes.tile} style={{ "--tint": look.tint } as CSSProperties}>
        <look.icon size="62%" stroke={1.8} />
      </span>
      <div className={classes.names}>
        <b title={name} data-long={name.length > LONG_NAME || undefined}>
          {breakable(name)}
        </b>
        {subtitle && subtitle !== name && <small>{subtitle}</small>}
      </div>
      {children}
    </div>
  );
}
