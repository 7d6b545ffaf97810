import { useViewportStore } from "@xyflow/react";
import { ActionButton } from "../../actions/ActionButton";
import { arrangeActions } from "../actions/arrange";
import { useAvailability } from "../actions/useAvailability";
import { useMinimap, viewActions } from "../actions/view";
import classes from "./chrome.module.css";
import { Minimap } from "./Minimap";

function ZoomLevel() {
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  return (
    <button
      type="button"
      aria-label={viewActions.actualSize.label}
      className={classes.zoomLevel}
      onClick={viewActions.actualSize.run}
    >
      {percent}%
    </button>
  );
}

export function Navigator() {
  useAvailability();
  const { isShown } = useMinimap();
  return (
    <div className={classes.navigator}>
      {isShown && <Minimap />}
      <div role="toolbar" aria-label="View">
        <ActionButton action={viewActions.zoomOut} />
        <ZoomLevel />
        <ActionButton action={viewActions.zoomIn} />
        <ActionButton action={viewActions.fit} />
        <ActionButton action={arrangeActions.layOut} />
        <ActionButton action={viewActions.minimap} />
      </div>
    </div>
  );
}
