import { useQuery } from "@tanstack/react-query";
import { ActionButton } from "../../actions/ActionButton";
import { useBottleneckView } from "../../bottlenecks/store";
import { STATUSES } from "../../live/statuses";
import { editActions } from "../actions/edit";
import { openActions } from "../actions/open";
import { operateActions } from "../actions/operate";
import { useAvailability } from "../actions/useAvailability";
import { viewActions } from "../actions/view";
import { historyQuery } from "../edits/history";
import { canRequest } from "../edits/operate";
import { hasSelection } from "../state/selection";
import classes from "./chrome.module.css";

function HistoryButtons() {
  const { data: history } = useQuery(historyQuery);
  return (["undo", "redo"] as const).map((direction) => {
    const [action, next] = [editActions[direction], history?.[direction]];
    return (
      <ActionButton
        key={direction}
        action={action}
        disabled={!next}
        hint={next ? `${action.label}: ${next.label}` : undefined}
      />
    );
  });
}

export function OperateBar() {
  useAvailability();
  const scope = hasSelection() ? "the selection" : "everything in this group";
  const { start, stop, enable, disable, runOnce } = operateActions;
  const toggle = canRequest("ENABLED") ? enable : disable;
  return (
    <div role="toolbar" aria-label="Operate" className={classes.operateBar}>
      <HistoryButtons />
      <hr />
      <ActionButton action={start} hint={`Start ${scope}`} emphasis={STATUSES.Running.color} />
      <ActionButton action={stop} hint={`Stop ${scope}`} emphasis={STATUSES.Stopped.color} />
      <ActionButton action={runOnce} />
      <ActionButton action={toggle} hint={`${toggle.label} ${scope}`} />
      <hr />
      <ActionButton action={viewActions.bottlenecks} isPressed={useBottleneckView(({ isOn }) => isOn)} />
      <ActionButton action={openActions.configure} hint={hasSelection() ? undefined : "Configure this group"} />
      <ActionButton action={editActions.delete} />
    </div>
  );
}
