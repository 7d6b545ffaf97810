import { useWindowEvent } from "@mantine/hooks";
import { useReactFlow, type Viewport } from "@xyflow/react";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { attempt } from "../actions/action";
import { useOfferedActions } from "../actions/registry";
import { isKeyboardTaken } from "../actions/useActionKeys";
import { BottleneckBanner } from "../bottlenecks/BottleneckBanner";
import { useBottleneckView } from "../bottlenecks/store";
import { CANVAS_ACTIONS } from "./actions/menus";
import classes from "./Canvas.module.css";
import { ContextMenu } from "./chrome/ContextMenu";
import { HintHost, hideHint } from "./chrome/Hint";
import { Navigator } from "./chrome/Navigator";
import { OperateBar } from "./chrome/OperateBar";
import { PathBanner } from "./chrome/PathBanner";
import { Toolbox } from "./chrome/Toolbox";
import { EmptyHint, Welcome } from "./chrome/Welcome";
import { paste } from "./edits/clipboard";
import { onClick, onDoubleClick, onFocus, selectForMenu } from "./gestures/clicks";
import { screenPointOf } from "./gestures/trackDrag";
import { useFileDrop } from "./gestures/useFileDrop";
import type { Box, Point } from "./model/types";
import { Surface } from "./Surface";
import { canvas, useCanvas } from "./state/store";
import { openingViewport, pointerPosition, view } from "./state/view";

/** One group's canvas, with its toolbars. */
export function Canvas() {
  const element = useRef<HTMLDivElement>(null);
  const flow = useReactFlow<Box>();
  const [initialViewport, setInitialViewport] = useState<Viewport>();
  const [menuAt, setMenuAt] = useState<Point>();
  const isEmpty = useCanvas(({ boxes }) => boxes.length === 0);
  const showsBottlenecks = useBottleneckView(({ isOn }) => isOn);
  const [isNewInstance, setNewInstance] = useState(isEmpty && canvas().ancestors.length === 0);
  if (isNewInstance && !isEmpty) setNewInstance(false);

  useLayoutEffect(() => {
    Object.assign(view, { flow, element: element.current });
    setInitialViewport((known) => known ?? openingViewport());
  }, [flow]);
  useEffect(() => hideHint, []);
  useOfferedActions(CANVAS_ACTIONS);
  useWindowEvent("paste", (event) => {
    if (!isKeyboardTaken(event))
      void attempt(() => paste(event.clipboardData?.getData("text/plain") ?? "", pointerPosition()));
  });

  return (
    <div className={classes.canvas} {...useFileDrop()}>
      {isNewInstance ? (
        <Welcome onDismiss={() => setNewInstance(false)} />
      ) : (
        <>
          <Toolbox />
          <OperateBar />
          <Navigator />
          <div ref={(banners) => void Object.assign(view, { banners })} className={classes.banners}>
            <PathBanner />
            {showsBottlenecks && <BottleneckBanner />}
          </div>
        </>
      )}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: every click here has an action with a key */}
      <section
        ref={element}
        aria-label="Canvas"
        className={classes.surface}
        onClick={onClick}
        onDoubleClick={onDoubleClick}
        onFocus={onFocus}
        onPointerDown={hideHint}
        onPointerMove={(event) => {
          view.pointer = screenPointOf(event);
        }}
        onContextMenu={(event) => {
          event.preventDefault();
          selectForMenu(event);
          setMenuAt(screenPointOf(event));
        }}
      >
        {initialViewport && <Surface initialViewport={initialViewport} />}
      </section>
      {isEmpty && !isNewInstance && <EmptyHint />}
      {menuAt && <ContextMenu key={`${menuAt.x} ${menuAt.y}`} at={menuAt} onClose={() => setMenuAt(undefined)} />}
      <HintHost />
    </div>
  );
}
