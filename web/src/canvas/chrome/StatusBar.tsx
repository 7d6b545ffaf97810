import { IconChevronRight } from "@tabler/icons-react";
import { Link } from "@tanstack/react-router";
import { Fragment } from "react";
import { useCanvas } from "../state/store";
import classes from "./StatusBar.module.css";
import { Totals } from "./Totals";

function Breadcrumbs() {
  const group = useCanvas((canvas) => canvas.group);
  const ancestors = useCanvas((canvas) => canvas.ancestors);
  return (
    <nav aria-label="Breadcrumbs" className={classes.breadcrumbs}>
      {ancestors.map(({ id, name }) => (
        <Fragment key={id}>
          <Link to="/groups/$groupId" params={{ groupId: id }} title={name}>
            {name}
          </Link>
          <IconChevronRight size={14} />
        </Fragment>
      ))}
      <b aria-current="page">{group.name}</b>
    </nav>
  );
}

export function StatusBar() {
  return (
    <footer className={classes.statusBar}>
      <Breadcrumbs />
      <Totals />
    </footer>
  );
}
