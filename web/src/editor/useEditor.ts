import { Annotation, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { styleNonce } from "../theme/nonce";
import "./editor.css";

const fromOutside = Annotation.define<boolean>();

/** Keeps a CodeMirror editor in step with React. The result is the `ref` of the element that will hold it. */
export function useEditor(value: string, extensions: Extension, onChange?: (value: string) => void, focus = false) {
  const parent = useRef<HTMLDivElement>(null);
  const [settings] = useState(() => new Compartment());
  const [view, setView] = useState<EditorView>();
  const changed = useEffectEvent((text: string) => onChange?.(text));

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of((update) => {
      const typed = update.transactions.some((change) => change.docChanged && !change.annotation(fromOutside));
      if (typed) changed(update.state.doc.toString());
    });
    // With any other separator, an edit would turn the value's carriage returns into line feeds.
    const fixed = [EditorState.lineSeparator.of("\n"), EditorView.cspNonce.of(styleNonce), report];
    const created = new EditorView({ parent: parent.current ?? undefined, extensions: [fixed, settings.of([])] });
    setView(created);
    return () => created.destroy();
  }, [settings]);

  useLayoutEffect(() => view?.dispatch({ effects: settings.reconfigure(extensions) }), [view, settings, extensions]);

  useLayoutEffect(() => {
    if (!view || view.state.doc.toString() === value) return;
    const annotations = [fromOutside.of(true), Transaction.addToHistory.of(false)];
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value }, annotations });
  }, [view, value]);

  useLayoutEffect(() => (focus ? view?.focus() : undefined), [view, focus]);

  return parent;
}
