import { standardKeymap } from "@codemirror/commands";
import { foldGutter, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useMemo } from "react";
import { useEditor } from "./useEditor";

const COLOURS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.tagName], class: "token-attribute" },
  { tag: tags.attributeName, class: "token-function" },
  { tag: [tags.string, tags.attributeValue], class: "token-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-literal" },
  { tag: [tags.comment, tags.processingInstruction], class: "token-comment" },
]);

export const READ_ONLY = [
  EditorState.readOnly.of(true),
  highlightSpecialChars(),
  syntaxHighlighting(COLOURS),
  keymap.of([...searchKeymap, ...standardKeymap]),
];

interface Props {
  label: string;
  text: string;
  language?: Extension;
  /** The text is laid out in columns, so it is neither wrapped nor numbered. */
  grid?: boolean;
}

/** Read-only text of any length, with search. */
export function CodeView({ label, text, language, grid }: Props) {
  const extensions = useMemo(
    () => [
      READ_ONLY,
      grid ? [] : [EditorView.lineWrapping, lineNumbers()],
      language ? [language, foldGutter()] : [],
      EditorView.contentAttributes.of({ "aria-label": label }),
    ],
    [label, language, grid],
  );
  return <div ref={useEditor(text, extensions)} className="code-view" />;
}
