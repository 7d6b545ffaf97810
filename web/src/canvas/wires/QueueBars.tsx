import { IconClockExclamation } from "@tabler/icons-react";
import { serverNow } from "../../api/clock";
import { formatBytes, formatExactly, formatMillis } from "../../live/format";
import { fullnessOf } from "../../live/fullness";
import { Gauge } from "../../live/Gauge";
import { type Figures, useFigures } from "../../live/store";
import { formatAge } from "../../widgets/words";
import { hint } from "../chrome/Hint";
import type { Wire } from "../model/types";
import classes from "./wires.module.css";

/** A queue that will take longer than this to fill is not marked. */
const SOON_MS = 60 * 60_000;

function outlook(figures: Figures): string[] {
  const { predictions, millisUntilFull } = figures;
  if (fullnessOf(figures) >= 100) return ["Full: back pressure holds its source."];
  if (!predictions || predictions.predictedCountAtNextInterval < 0) return [];
  const { predictionIntervalSeconds, predictedCountAtNextInterval, predictedBytesAtNextInterval } = predictions;
  const percent = Math.max(predictions.predictedPercentCount, predictions.predictedPercentBytes, 0);
  const size = predictedBytesAtNextInterval < 0 ? "" : `, ${formatBytes(predictedBytesAtNextInterval)}`;
  return [
    `Expected in ${formatMillis(1000 * predictionIntervalSeconds)}: ${formatExactly(predictedCountAtNextInterval)} FlowFiles${size} (${percent}%)`,
    millisUntilFull == null ? "Not expected to fill." : `Back pressure in about ${formatAge(millisUntilFull)}.`,
  ];
}

/** The exact figures, which go on changing while they show. */
function QueueFacts({ wire: { id, countLimit, sizeLimit } }: { wire: Wire }) {
  const figures = useFigures(id);
  const { flowFilesQueued = 0, bytesQueued = 0, percentUseCount = 0, percentUseBytes = 0, oldestCreatedAt } = figures;
  const [count, size] = [formatExactly(flowFilesQueued), `${formatExactly(bytesQueued)} bytes`];
  return [
    countLimit ? `Count: ${count} of ${formatExactly(countLimit)} (${percentUseCount}%)` : `Count: ${count}, no limit`,
    sizeLimit ? `Size: ${size} of ${sizeLimit} (${percentUseBytes}%)` : `Size: ${size}, no limit`,
    ...(oldestCreatedAt ? [`The oldest is ${formatAge(Math.max(0, serverNow() - oldestCreatedAt))} old.`] : []),
    ...outlook(figures),
    ...(flowFilesQueued > 0 ? ["Double-click the count to list the queue."] : []),
  ].join("\n");
}

export const queueHint = (wire: Wire) => hint(() => <QueueFacts wire={wire} />);

/** How full a queue is: by count on the left, and by size on the right. The paler part is what is expected. */
export function QueueBars({ wire, figures }: { wire: Wire; figures: Figures }) {
  const { percentUseCount = 0, percentUseBytes = 0, predictions } = figures;
  return (
    <span className={classes.bars} {...queueHint(wire)}>
      <Gauge label="Count" percent={percentUseCount} expectedPercent={predictions?.predictedPercentCount} />
      <Gauge label="Size" percent={percentUseBytes} expectedPercent={predictions?.predictedPercentBytes} />
    </span>
  );
}

export function FullSoon({ wire, figures: { millisUntilFull } }: { wire: Wire; figures: Figures }) {
  if (!millisUntilFull || millisUntilFull > SOON_MS) return null;
  return (
    <small className={classes.fullSoon} {...queueHint(wire)}>
      <IconClockExclamation size={13} /> full in {formatAge(millisUntilFull)}
    </small>
  );
}
