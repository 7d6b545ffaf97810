import { TextInput } from "@mantine/core";
import { Choice } from "../../widgets/Choice";
import { formatMoment } from "../times";
import { type Criteria, PERIODS } from "./criteria";

type Bounds = Criteria["bounds"];

const OPTIONS = [{ value: "any", label: "Any time" }, ...PERIODS, { value: "range", label: "Between two times" }];

/** The address holds an instant, so that a link means the same in every time zone. The field shows local time. */
function toLocal(instant = ""): string {
  const millis = Date.parse(instant);
  return Number.isNaN(millis) ? "" : formatMoment(millis).slice(0, -4).replace(" ", "T");
}

export function TimeFields({ bounds, onChange }: { bounds: Bounds; onChange: (bounds: Bounds) => void }) {
  const { last, from, to, ...sizes } = bounds;
  const isRange = from !== undefined || to !== undefined;
  const choose = (value: string) =>
    onChange(value === "range" ? { ...sizes, from: "", to: "" } : value === "any" ? sizes : { ...sizes, last: value });
  const end = (name: "from" | "to", label: string) => (
    <TextInput
      size="xs"
      type="datetime-local"
      step={1}
      label={label}
      // Left to itself, since a year that is half typed would not survive the way through the address's form.
      defaultValue={toLocal(bounds[name])}
      onChange={({ target }) => onChange({ ...bounds, [name]: new Date(target.value).toJSON() ?? "" })}
    />
  );
  return (
    <>
      <Choice size="xs" label="Time" options={OPTIONS} value={last ?? (isRange ? "range" : "any")} onChange={choose} />
      {isRange && end("from", "From")}
      {isRange && end("to", "To")}
    </>
  );
}
