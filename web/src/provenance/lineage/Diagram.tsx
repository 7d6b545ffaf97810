import "@xyflow/react/dist/base.css";
import { Paper } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { IconFocusCentered, IconZoomIn, IconZoomOut } from "@tabler/icons-react";
import { type Edge, ReactFlow, useReactFlow } from "@xyflow/react";
import { type FocusEvent, useEffect, useEffectEvent, useState } from "react";
import { IconButton } from "../../widgets/IconButton";
import { CARDS } from "./cards";
import type { Card } from "./layout";
import classes from "./lineage.module.css";

/** A graph that would have to be smaller than this to fit is shown in part. */
const LEGIBLE_ZOOM = 0.75;
const MARGIN = 20;

/** The shift along one axis that centres the graph if it fits, and otherwise a point of it, without passing its ends. */
function shiftFor(room: number, graph: number, point: number): number {
  if (graph + 2 * MARGIN <= room + 1) return (room - graph) / 2;
  return Math.min(MARGIN, Math.max(room - graph - MARGIN, room / 2 - point));
}

interface Props {
  cards: Card[];
  arrows: Edge[];
  /** The card to keep in sight. */
  centreId: string;
  /** What lies after this step is faded. */
  step: number;
  /** The FlowFile whose lineage it is. */
  uuid: string;
}

export function Diagram({ cards, arrows, centreId, step, uuid }: Props) {
  const flow = useReactFlow<Card>();
  const { ref: frame, ...room } = useElementSize();
  const [isReady, setReady] = useState(false);

  function show(id: string, leastZoom: number): void {
    const card = cards.find((card) => card.id === id) ?? cards[0];
    if (!card) return;
    const width = Math.max(...cards.map(({ position, width }) => position.x + width));
    const height = Math.max(...cards.map(({ position, height }) => position.y + height));
    const fitting = Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
    const zoom = Math.max(leastZoom, Math.min(1, fitting));
    const x = shiftFor(room.width, width * zoom, (card.position.x + card.width / 2) * zoom);
    const y = shiftFor(room.height, height * zoom, (card.position.y + card.height / 2) * zoom);
    void flow.setViewport({ x, y, zoom });
  }
  const showCentre = useEffectEvent(() => show(centreId, LEGIBLE_ZOOM));
  useEffect(() => {
    if (isReady && cards.length > 0 && room.width * room.height > 0) showCentre();
  }, [isReady, cards, room.width, room.height]);
  const panTo = useEffectEvent((id: string) => isReady && show(id, flow.getZoom()));
  useEffect(() => void panTo(centreId), [centreId]);

  const followFocus = ({ target }: FocusEvent) => {
    const id = target.closest<HTMLElement>("[data-id]")?.dataset.id;
    if (id && target.matches(":focus-visible")) show(id, flow.getZoom());
  };

  const later = new Set(cards.filter(({ data }) => data.step > step).map(({ id }) => id));
  const nodes = cards.map((card) => ({
    ...card,
    // Without its size, React Flow would measure each card anew at every step of the slider.
    measured: { width: card.width, height: card.height },
    className: [later.has(card.id) && classes.later, card.id === uuid && classes.subject].filter(Boolean).join(" "),
  }));
  return (
    <section ref={frame} aria-label="Lineage graph" className={classes.diagram} onFocus={followFocus}>
      <ReactFlow<Card>
        nodes={nodes}
        edges={arrows.map((arrow) => ({ ...arrow, className: later.has(arrow.target) ? classes.later : undefined }))}
        nodeTypes={CARDS}
        minZoom={0.05}
        maxZoom={2}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnDoubleClick={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        panActivationKeyCode={null}
        attributionPosition="bottom-left"
        onInit={() => setReady(true)}
      />
      <Paper withBorder role="toolbar" aria-label="View" className={classes.zoom}>
        <IconButton label="Zoom out" icon={IconZoomOut} onClick={() => flow.zoomOut()} />
        <IconButton label="Zoom in" icon={IconZoomIn} onClick={() => flow.zoomIn()} />
        <IconButton label="Zoom to fit" icon={IconFocusCentered} onClick={() => show(centreId, 0.05)} />
      </Paper>
    </section>
  );
}
