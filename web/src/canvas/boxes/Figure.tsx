import classes from "./boxes.module.css";

export function Figure({ name, value, detail }: { name: string; value: string; detail: string }) {
  return (
    <div className={classes.figure} data-figure={name} data-zero={/^0( B)?$/.test(value)}>
      <small>{name}</small>
      <b>{value}</b>
      <small>{detail}</small>
    </div>
  );
}
