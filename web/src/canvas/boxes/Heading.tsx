import type { CSSProperties, ReactNode } from "react";
import type { Look } from "../model/looks";
import classes from "./boxes.module.css";

interface HeadingProps {
  look: Look;
  name: string;
  subtitle?: string;
  children?: ReactNode;
}

export function Heading({ look, name, subtitle, children }: HeadingProps) {
  return (
    <div className={classes.heading}>
      <span className={classes.tile} style={{ "--tint": look.tint } as CSSProperties}>
        <look.icon size="62%" stroke={1.8} />
      </span>
      <div className={classes.names}>
        <b title={name}>{name}</b>
        {subtitle && subtitle !== name && <small>{subtitle}</small>}
      </div>
      {children}
    </div>
  );
}
