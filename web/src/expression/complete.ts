import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { expressionFunctions } from "./functions";
import { scan } from "./scan";

/** The names that a value may use, each with a hint such as its present value. */
export interface Names {
  attributes: Record<string, string>;
  parameters: Record<string, string>;
}

function functionCompletions(starts: boolean): Completion[] {
  return expressionFunctions
    .filter((entry) => entry.starts === starts)
    .map(({ name, signature, help }) =>
      snippetCompletion(signature === "()" ? `${name}()` : `${name}(#{})`, {
        label: name,
        detail: signature,
        info: help,
      }),
    );
}

const STARTING = functionCompletions(true);
const CHAINED = functionCompletions(false);

function attributeCompletion([name, value]: [string, string]): Completion {
  const needsQuotes = /^\d|[\s${}()[\],:;/*']/.test(name) || expressionFunctions.some((entry) => entry.name === name);
  const apply = needsQuotes ? `'${name.replace(/['\\]/g, "\\$&")}'` : name;
  return { label: name, detail: value.slice(0, 40), apply, boost: 1 };
}

function complete(context: CompletionContext, names: Names, expressions: boolean): CompletionResult | null {
  const { state, pos } = context;
  const reference = context.matchBefore(/#\{[\w .-]*/);
  if (reference) {
    const closing = state.sliceDoc(pos, pos + 1) === "}" ? "" : "}";
    const options = Object.entries(names.parameters).map(([name, value]) => ({
      label: name,
      detail: value.slice(0, 40),
      apply: name + closing,
    }));
    return { from: reference.from + 2, options };
  }
  if (!expressions || scan(state.sliceDoc(0, pos), true).nesting !== "expression") return null;
  const from = context.matchBefore(/[\w.-]*/)?.from ?? pos;
  const before = state.sliceDoc(0, from).trimEnd();
  if (before.endsWith(":")) return { from, options: CHAINED };
  if (!before.endsWith("${")) return null;
  return { from, options: [...Object.entries(names.attributes).map(attributeCompletion), ...STARTING] };
}

/** Offers parameters after `#{`, attributes after `${`, and functions after a colon. */
export function completeExpressions(names: Names, expressions: boolean): Extension {
  return autocompletion({ icons: false, override: [(context) => complete(context, names, expressions)] });
}
