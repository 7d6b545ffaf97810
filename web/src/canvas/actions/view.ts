import {
  IconFlame,
  IconMap,
  IconMaximize,
  IconRouteOff,
  IconZoomIn,
  IconZoomOut,
  IconZoomReset,
} from "@tabler/icons-react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Action } from "../../actions/action";
import { useBottleneckView } from "../../bottlenecks/store";
import { selectNeighbour } from "../gestures/walk";
import { putOutPath, useLitPath } from "../state/path";
import { view, zoomToFit } from "../state/view";
import { DIRECTIONS } from "./arrange";

export const useMinimap = create(persist(() => ({ isShown: true }), { name: "millrace-minimap" }));

export const viewActions = {
  zoomIn: { label: "Zoom in", icon: IconZoomIn, keys: ["plus", "="], run: () => view.flow?.zoomIn() },
  zoomOut: { label: "Zoom out", icon: IconZoomOut, keys: ["-"], run: () => view.flow?.zoomOut() },
  fit: { label: "Zoom to fit", icon: IconMaximize, keys: ["1"], run: () => zoomToFit() },
  actualSize: { label: "Actual size", icon: IconZoomReset, keys: ["0"], run: () => view.flow?.zoomTo(1) },
  minimap: {
    label: "Show or hide the minimap",
    icon: IconMap,
    keys: ["m"],
    run: () => useMinimap.setState(({ isShown }) => ({ isShown: !isShown })),
  },
  bottlenecks: {
    label: "Show or hide bottlenecks",
    icon: IconFlame,
    keys: ["b"],
    run: () => useBottleneckView.setState(({ isOn }) => ({ isOn: !isOn })),
  },
  putOutPath: {
    label: "Hide the lit path",
    icon: IconRouteOff,
    keys: ["escape"],
    when: () => useLitPath.getState().path !== undefined,
    run: () => putOutPath(),
  },
  ...Object.fromEntries(
    DIRECTIONS.map(({ name, place, icon, vector }) => [
      name,
      { label: `Select the box ${place}`, icon, keys: [`arrow${name}`], run: () => selectNeighbour(vector) },
    ]),
  ),
} satisfies Record<string, Action>;
