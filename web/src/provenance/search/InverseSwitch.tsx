import { Button } from "@mantine/core";
import classes from "./search.module.css";

interface Props {
  of: string;
  inverse?: boolean;
  onChange: (inverse: boolean) => void;
}

/** Turns a term around, so that it finds all the other events. */
export function InverseSwitch({ of, inverse = false, onChange }: Props) {
  return (
    <Button
      className={classes.inverse}
      size="compact-xs"
      variant={inverse ? "filled" : "subtle"}
      color={inverse ? "orange.8" : "gray"}
      aria-label={`Exclude: ${of}`}
      aria-pressed={inverse}
      onClick={() => onChange(!inverse)}
    >
      {inverse ? "Excluded" : "Exclude"}
    </Button>
  );
}
