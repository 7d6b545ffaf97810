// The manual is the one list of functions: a test of the expression crate keeps it complete and true.
import manual from "../../../docs/expression-language.md?raw";

export interface ExpressionFunction {
  name: string;
  /** The arguments in their brackets, such as `(start[, end])`. */
  signature: string;
  /** Whether it starts an expression, rather than following a colon. */
  starts: boolean;
  help: string;
}

function functionsInRow(row: string, section: string): ExpressionFunction[] {
  const [, names = "", notes, example, result] = row.split("|").map((cell) => cell.trim());
  const help = `${notes}\n${example} gives ${result}`.replaceAll("`", "").trim();
  return Array.from(names.matchAll(/`(\w+)(\([^`']*\))`/g), ([, name = "", signature = ""]) => ({
    name,
    signature,
    starts: section.startsWith("Without a subject") || /^(any|all)[A-Z]/.test(name),
    help,
  }));
}

export const expressionFunctions = manual.split("\n### ").flatMap((section) =>
  section
    .split("\n")
    .filter((line) => line.startsWith("| `"))
    .flatMap((row) => functionsInRow(row, section)),
);
