import { type NodeTypes, ReactFlow, SelectionMode, type SnapGrid, type Viewport } from "@xyflow/react";
import { memo } from "react";
import { FunnelBox } from "./boxes/FunnelBox";
import { GroupBox, RemoteGroupBox } from "./boxes/GroupBox";
import { LabelBox } from "./boxes/LabelBox";
import { PortBox } from "./boxes/PortBox";
import { ProcessorBox } from "./boxes/ProcessorBox";
import { Dots } from "./chrome/Dots";
import { hideHint } from "./chrome/Hint";
import { onNodeDrag, onNodeDragStart, onNodeDragStop, onNodesChange } from "./gestures/dragBoxes";
import { GRID, type Kind } from "./model/kinds";
import type { Box } from "./model/types";
import { MIN_ZOOM } from "./state/fit";
import { useCanvas } from "./state/store";
import { rememberViewport } from "./state/view";
import { WireLayer } from "./wires/WireLayer";

const BOX_VIEWS: Record<Kind, NodeTypes[string]> = {
  PROCESSOR: memo(ProcessorBox),
  PROCESS_GROUP: memo(GroupBox),
  REMOTE_PROCESS_GROUP: memo(RemoteGroupBox),
  INPUT_PORT: memo(PortBox),
  OUTPUT_PORT: memo(PortBox),
  FUNNEL: memo(FunnelBox),
  LABEL: memo(LabelBox),
};

const MAX_ZOOM = 2;
const SNAP_GRID: SnapGrid = [GRID, GRID];
const ADDING_KEYS = ["Shift", "Control", "Meta"];

const onMoveEnd = (_event: unknown, viewport: Viewport) => rememberViewport(viewport);

/** The boxes and wires, with panning, zooming, selecting and dragging. */
export function Surface({ initialViewport }: { initialViewport: Viewport }) {
  return (
    <ReactFlow<Box>
      nodes={useCanvas(({ boxes }) => boxes)}
      nodeTypes={BOX_VIEWS}
      defaultViewport={initialViewport}
      minZoom={MIN_ZOOM}
      maxZoom={MAX_ZOOM}
      onlyRenderVisibleElements
      snapToGrid
      snapGrid={SNAP_GRID}
      nodeDragThreshold={3}
      paneDragThreshold={3}
      selectionMode={SelectionMode.Full}
      multiSelectionKeyCode={ADDING_KEYS}
      elevateNodesOnSelect={false}
      zoomOnDoubleClick={false}
      // Keys belong to the actions.
      disableKeyboardA11y
      deleteKeyCode={null}
      panActivationKeyCode={null}
      attributionPosition="bottom-left"
      onNodesChange={onNodesChange}
      onNodeDragStart={onNodeDragStart}
      onNodeDrag={onNodeDrag}
      onNodeDragStop={onNodeDragStop}
      onMoveStart={hideHint}
      onMoveEnd={onMoveEnd}
    >
      <Dots />
      <WireLayer />
    </ReactFlow>
  );
}
