import { Text } from "@mantine/core";
import { type ComponentProps, useMemo, useState } from "react";
import { ValueInput } from "../editor/ValueInput";
import classes from "../widgets/row.module.css";
import { completeExpressions } from "./complete";
import { highlightExpressions, underlineMistake } from "./highlight";
import { useEvaluation, useScope } from "./scope";

type Sees = "parameters" | "environment" | "attributes";

const LONGEST_RESULT = 300;

function Result({ expression, sees }: { expression: string; sees: Sees }) {
  const { componentId, flowFile, origin } = useScope();
  const { data, error } = useEvaluation({ expression, componentId, flowFile: sees === "attributes" ? flowFile : {} });
  const failure = error ?? data?.error;
  const value = data?.value ?? "";
  return (
    <output className={classes.note} style={{ display: "block" }}>
      {failure && (
        <Text span inherit c="var(--warn)">
          {failure.message}
        </Text>
      )}
      {data && !failure && (
        <Text span inherit ff="monospace" c="var(--good)" style={{ whiteSpace: "pre-wrap" }}>
          = {value.length > LONGEST_RESULT ? `${value.slice(0, LONGEST_RESULT)}…` : value || "(empty)"}
        </Text>
      )}
      {data && sees === "attributes" && (
        <Text span inherit c="dimmed" ml="xs">
          for {origin}
        </Text>
      )}
    </output>
  );
}

interface Props extends Omit<ComponentProps<typeof ValueInput>, "extensions"> {
  /** The most that the value can refer to. */
  sees: Sees;
  mistakeAt?: number;
}

/** A value that may hold parameters and expressions. It is coloured, completed and, once visited, evaluated. */
export function ExpressionInput({ sees, sensitive, mistakeAt, ...field }: Props) {
  const { names } = useScope();
  const [visited, setVisited] = useState(false);
  const expressions = sees !== "parameters";
  const extensions = useMemo(() => {
    const usable = sees === "attributes" ? names : { ...names, attributes: {} };
    return [highlightExpressions(expressions), completeExpressions(usable, expressions)];
  }, [names, sees, expressions]);
  const mistake = useMemo(() => [extensions, underlineMistake(mistakeAt)], [extensions, mistakeAt]);
  const evaluates = visited && expressions && !sensitive && !field.invalid && /[$#]\{.*\}/s.test(field.value);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices that the field inside has had the focus
    <div onFocus={() => setVisited(true)} className={expressions && !sensitive ? "takes-expressions" : undefined}>
      <ValueInput {...field} sensitive={sensitive} extensions={mistake} />
      {evaluates && <Result expression={field.value} sees={sees} />}
    </div>
  );
}
