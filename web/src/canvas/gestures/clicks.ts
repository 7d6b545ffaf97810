import type { FocusEvent, MouseEvent, SyntheticEvent } from "react";
import { attempt, isAvailable } from "../../actions/action";
import { inspectActions } from "../actions/inspect";
import { openActions } from "../actions/open";
import { add } from "../edits/add";
import { select, toggleSelected } from "../state/selection";
import { canvas, wireById } from "../state/store";
import { reveal, toCanvas } from "../state/view";
import { screenPointOf } from "./trackDrag";

const isIn = ({ target }: SyntheticEvent, selector: string) => (target as Element).closest(selector) !== null;

/** The box or wire that an event happened on. */
function componentOf({ target }: SyntheticEvent): string | undefined {
  const data = (target as Element).closest<HTMLElement>(".react-flow__node, [data-wire]")?.dataset;
  return data?.wire ?? data?.id;
}

/** React Flow selects boxes; this does the same for wires, and lets a plain click narrow a selection. */
export function onClick(event: MouseEvent): void {
  const id = componentOf(event);
  if (!(event.shiftKey || event.ctrlKey || event.metaKey)) select(id ? [id] : []);
  else if (id && wireById(id)) toggleSelected(id);
}

export function onDoubleClick(event: MouseEvent): void {
  const id = componentOf(event);
  if (!id) return void attempt(() => add("PROCESSOR", toCanvas(screenPointOf(event))));
  select([id]);
  const { enter, configure } = openActions;
  const action = isIn(event, "[data-queue]") ? inspectActions.queue : [enter, configure].find(isAvailable);
  if (action) void attempt(action.run);
}

/** A menu is for the whole selection, if it was opened on a part of that. */
export function selectForMenu(event: MouseEvent): void {
  const id = componentOf(event);
  if (!id || !canvas().selected.has(id)) select(id ? [id] : []);
}

/** The selection follows the Tab key. */
export function onFocus(event: FocusEvent): void {
  const id = componentOf(event);
  const isFromPage = event.relatedTarget?.closest("[aria-modal], [role=menu]") === null;
  if (id && isFromPage && event.target.matches(":focus-visible")) reveal(id);
}
