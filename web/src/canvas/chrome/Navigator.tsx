import { MiniMap, useViewportStore } from "@xyflow/react";
import { ActionButton } from "../../actions/ActionButton";
import { arrangeActions } from "../actions/arrange";
import { useMinimap, viewActions } from "../actions/view";
import type { Box } from "../model/types";
import { useCanvas } from "../state/store";
import { centreOn } from "../state/view";
import classes from "./chrome.module.css";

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

const colourOnMap = ({ type, selected }: Box) =>
  selected ? "var(--accent)" : type === "LABEL" ? "var(--line)" : "var(--wire)";

export function Navigator() {
  const count = useCanvas(({ boxes }) => boxes.length);
  const { isShown } = useMinimap();
  return (
    <div className={classes.navigator}>
      {isShown && count > 0 && (
        <MiniMap<Box>
          pannable
          zoomable
          ariaLabel="Minimap"
          width={214}
          height={124}
          nodeColor={colourOnMap}
          nodeBorderRadius={16}
          onClick={(_event, point) => centreOn(point)}
        />
      )}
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
