import { Badge, Group, NavLink, Paper } from "@mantine/core";
import { type ReactNode, useId } from "react";
import classes from "../dialogs/dialog.module.css";
import { Subheading } from "../widgets/Subheading";

export interface Section {
  title: string;
  hint: string;
  /** One for each thing. Without any, the section does not show. */
  rows: ReactNode[];
  action?: ReactNode;
  /** The things are to be looked over, and do not keep the flow from running. */
  optional?: boolean;
}

/** Long sections, beside an index of them. */
export function Checklist({ intro, sections }: { intro: ReactNode; sections: Section[] }) {
  const id = useId();
  const shown = sections.filter(({ rows }) => rows.length > 0);
  return (
    <div className={classes.split} data-ruled>
      {shown.length > 1 && (
        <nav aria-label="Sections" className={classes.index}>
          {shown.map(({ title, rows, optional }) => (
            <NavLink
              key={title}
              component="button"
              type="button"
              label={title}
              rightSection={
                <Badge variant="light" color={optional ? "gray" : "orange"}>
                  {rows.length}
                </Badge>
              }
              onClick={() => {
                const section = document.getElementById(id + title);
                section?.scrollIntoView();
                section?.focus({ preventScroll: true });
              }}
            />
          ))}
        </nav>
      )}
      <div className={classes.pane} tabIndex={-1} data-autofocus>
        {intro}
        {shown.map(({ title, hint, rows, action }) => (
          <section key={title} id={id + title} aria-label={title} tabIndex={-1}>
            <Group mb={6} align="flex-end" wrap="nowrap" justify="space-between">
              <Subheading title={title}>{hint}</Subheading>
              {action}
            </Group>
            <Paper withBorder px="md">
              {rows}
            </Paper>
          </section>
        ))}
      </div>
    </div>
  );
}
