import { acceptCompletion, currentCompletions } from "@codemirror/autocomplete";
import { history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder as showPlaceholder, tooltips } from "@codemirror/view";
import { useMemo } from "react";
import { useEditor } from "./useEditor";

/** Typing over coloured text, Chromium would copy its colour into a style attribute, which the page's policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput(event, view) {
    // The editor may not yet have heard of a selection that was only just made.
    const range = getSelection()?.getRangeAt(0);
    if (event.inputType !== "insertText" || event.data === null || !range || range.collapsed) return false;
    const from = view.posAtDOM(range.startContainer, range.startOffset);
    const changes = { from, to: view.posAtDOM(range.endContainer, range.endOffset), insert: event.data };
    view.dispatch({ changes, selection: { anchor: from + event.data.length }, userEvent: "input.type" });
    return true;
  },
});

const BASICS = [
  typeOverSelection,
  history(),
  highlightSpecialChars(),
  EditorView.lineWrapping,
  tooltips({ parent: document.body }),
  EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...standardKeymap, ...historyKeymap]),
  // While suggestions show, Escape closes them and not the dialog.
  EditorView.contentAttributes.of((view) =>
    currentCompletions(view.state).length > 0 ? { "data-mantine-stop-propagation": "true" } : null,
  ),
];

/** A stray Enter must not add an unseen line break to a path or a name, so the first break takes Shift. */
function enterKey(minLines: number): Extension {
  const run = (view: EditorView) => Math.max(minLines, view.state.doc.lines) === 1 || insertNewline(view);
  return keymap.of([{ key: "Enter", run, shift: insertNewline }]);
}

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  invalid?: boolean;
  minLines?: number;
  autoFocus?: boolean;
  extensions?: Extension;
}

/** A text field that grows with its text and keeps every character as it is. */
export function CodeInput({
  label,
  value,
  onChange,
  placeholder,
  invalid = false,
  minLines = 1,
  autoFocus,
  extensions,
}: Props) {
  const all = useMemo(
    () => [
      enterKey(minLines),
      BASICS,
      extensions ?? [],
      placeholder ? showPlaceholder(placeholder) : [],
      EditorView.contentAttributes.of({ "aria-label": label, "aria-invalid": String(invalid) }),
    ],
    [label, placeholder, invalid, minLines, extensions],
  );
  const style = { "--min-lines": minLines } as React.CSSProperties;
  return (
    <div ref={useEditor(value, all, onChange, autoFocus)} className="code-input" data-invalid={invalid} style={style} />
  );
}
