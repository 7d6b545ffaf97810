import { Change, diff } from "@codemirror/merge";

/** A line, or a part of a long one. */
const LINE = /[^\n]{1,1000}\n?|\n/gu;
/** So many changed lines are compared by character. Later ones are marked whole. */
const MOST_REFINED = 3000;

interface Side {
  lines: string[];
  line: number;
  offset: number;
}

/** Passes some lines, and gives their text. */
function take(side: Side, count: number): string {
  const text = side.lines.slice(side.line, side.line + count).join("");
  side.line += count;
  side.offset += text.length;
  return text;
}

/** How many lines each side has before the nearest that both have, or before its end. */
function untilAlike(a: Side, b: Side): [number, number] {
  const [seenInA, seenInB] = [new Map<string, number>(), new Map<string, number>()];
  for (let ahead = 0; ; ahead++) {
    const [one, other] = [a.lines[a.line + ahead], b.lines[b.line + ahead]];
    if (one === undefined && other === undefined) return [a.lines.length - a.line, b.lines.length - b.line];
    if (one && !seenInA.has(one)) seenInA.set(one, ahead);
    if (other && !seenInB.has(other)) seenInB.set(other, ahead);
    const [inB, inA] = [seenInB.get(one ?? ""), seenInA.get(other ?? "")];
    if (inB !== undefined) return [ahead, inB];
    if (inA !== undefined) return [inA, ahead];
  }
}

/**
 * What differs, in time that grows with the length. On a long text with many changes, which is what a step commonly
 * makes, the library alone either marks everything or takes minutes. So it is given a line at a time.
 */
export function differences(before: string, after: string): Change[] {
  const sideOf = (text: string): Side => ({ lines: text.match(LINE) ?? [], line: 0, offset: 0 });
  const [a, b] = [sideOf(before), sideOf(after)];
  const changes: Change[] = [];
  let refined = 0;
  while (a.line < a.lines.length || b.line < b.lines.length) {
    const [removed, added] = untilAlike(a, b);
    if (removed + added === 0) {
      for (const side of [a, b]) take(side, 1);
      continue;
    }
    const pairs = Math.min(removed, added, MOST_REFINED - refined);
    for (let pair = 0; pair < pairs; pair++) {
      const [atA, atB] = [a.offset, b.offset];
      for (const { fromA, toA, fromB, toB } of diff(take(a, 1), take(b, 1), { scanLimit: 100 })) {
        changes.push(new Change(atA + fromA, atA + toA, atB + fromB, atB + toB));
      }
    }
    refined += pairs;
    const [fromA, fromB] = [a.offset, b.offset];
    if (take(a, removed - pairs) + take(b, added - pairs)) changes.push(new Change(fromA, a.offset, fromB, b.offset));
  }
  return changes;
}
