import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { scan } from "./scan";

/** Colours parameter references and, where the property takes them, expressions. */
export function highlightExpressions(expressions: boolean): Extension {
  return EditorView.decorations.compute(["doc"], (state) =>
    Decoration.set(
      scan(state.doc.toString(), expressions).tokens.map(({ kind, from, to }) =>
        Decoration.mark({ class: `token-${kind}` }).range(from, to),
      ),
    ),
  );
}

/** Underlines the word at which the server found a mistake. */
export function underlineMistake(offset: number | undefined): Extension {
  if (offset === undefined) return [];
  return EditorView.decorations.compute(["doc"], (state) => {
    if (state.doc.length === 0) return Decoration.none;
    const from = Math.min(offset, state.doc.length - 1);
    const to = Math.max(from + 1, state.wordAt(from)?.to ?? 0);
    return Decoration.set(Decoration.mark({ class: "token-mistake" }).range(from, to));
  });
}
