const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/gs;
const DEEPEST_INDENT = 40;

/**
 * Indents JSON by changing nothing but white space. Parsing it would round 64-bit numbers, reorder numeric keys and
 * hide repeated ones. It also takes several documents in a row, and one that is cut short.
 */
export function indentJson(text: string): string {
  const pieces: string[] = [];
  let depth = 0;
  let afterValue = false;
  const newLine = () => `\n${"  ".repeat(Math.min(depth, DEEPEST_INDENT))}`;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "}" || token === "]") {
      depth = Math.max(0, depth - 1);
      pieces.push(newLine(), token);
    } else if (token === "," || token === ":") {
      pieces.push(token, token === "," ? newLine() : " ");
    } else {
      pieces.push(afterValue ? newLine() : "", token);
      if (token === "{" || token === "[") {
        depth += 1;
        pieces.push(newLine());
      }
    }
    afterValue = !["{", "[", ",", ":"].includes(token);
  }
  return pieces.join("");
}
