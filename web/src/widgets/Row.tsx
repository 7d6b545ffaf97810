import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./row.module.css";
import { sentence } from "./words";

interface Props {
  name: string;
  help?: ReactNode;
  required?: boolean;
  /** Beside the field. */
  actions?: ReactNode;
  problems?: string[];
  /** It holds sentences in place of a field. */
  prose?: boolean;
  children: ReactNode;
}

/** A line of a form: a name with its help, and a field with its problems. */
export function Row({ name, help, required, actions, problems = [], prose, children }: Props) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset's legend cannot take a place in the grid
    <div className={classes.row} role="group" aria-label={name} data-prose={prose}>
      <div>
        <div className={classes.name} data-required={required}>
          {name}
        </div>
        {help && <div className={classes.help}>{help}</div>}
      </div>
      <Group gap={4} wrap="nowrap" align="flex-start">
        <div style={{ flex: 1, minWidth: 0 }}>
          {children}
          {problems.map((problem) => (
            <div key={problem} role="alert" className={classes.note} style={{ color: "var(--bad)" }}>
              {sentence(problem)}
            </div>
          ))}
        </div>
        {actions}
      </Group>
    </div>
  );
}
