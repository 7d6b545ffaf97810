// A forgiving scanner for text that is still being typed. Only the server decides what is valid.

export type TokenKind = "brace" | "attribute" | "function" | "string" | "literal" | "parameter" | "comment";

export interface Token {
  kind: TokenKind;
  from: number;
  to: number;
}

/** What is open at a place: nothing, an expression, or a string with this quote. */
export type Nesting = "text" | "expression" | "'" | '"';

const PARAMETER = /#\{[^}\n]*\}?/y;
const IN_EXPRESSION: [TokenKind, RegExp][] = [
  ["parameter", PARAMETER],
  ["comment", /#.*/y],
  ["function", /\w+(?=\s*\()/y],
  ["literal", /(-?\d[\d.]*|true|false|null)(?=[\s,)])/y],
  ["attribute", /[^\s${}()[\],:;/*'"]+/y],
];

function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0].length ?? 0;
}

/** Finds the tokens of a property's value, and what is still open at its end. */
export function scan(text: string, expressions: boolean): { tokens: Token[]; nesting: Nesting } {
  const tokens: Token[] = [];
  const open: Nesting[] = [];
  let at = 0;
  const take = (kind: TokenKind, length: number) => {
    const [from, to, last] = [at, Math.min(at + length, text.length), tokens.at(-1)];
    if (kind === "string" && last?.kind === kind && last.to === from) last.to = to;
    else tokens.push({ kind, from, to });
    at = to;
  };
  const stepInExpression = () => {
    const next = text[at];
    if (next === "}") {
      open.pop();
      return take("brace", 1);
    }
    if (next === "'" || next === '"') {
      open.push(next);
      return take("string", 1);
    }
    for (const [kind, pattern] of IN_EXPRESSION) {
      const length = lengthAt(pattern, text, at);
      if (length) return take(kind, length);
    }
    at += 1;
  };

  while (at < text.length) {
    const nesting = open.at(-1);
    if (text.startsWith("$$", at) || (!nesting && text.startsWith("##", at))) {
      at += 2;
    } else if (expressions && text.startsWith("${", at)) {
      open.push("expression");
      take("brace", 2);
    } else if (nesting === "expression") {
      stepInExpression();
    } else if (nesting) {
      if (text[at] === nesting) open.pop();
      take("string", text[at] === "\\" ? 2 : 1);
    } else if (text.startsWith("#{", at)) {
      take("parameter", lengthAt(PARAMETER, text, at));
    } else {
      at += 1;
    }
  }
  return { tokens, nesting: open.at(-1) ?? "text" };
}
