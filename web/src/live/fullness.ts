import type { Figures } from "./store";

/** How near a queue is to back pressure, in percent. */
export function fullnessOf(figures: Figures | undefined): number {
  return Math.max(figures?.percentUseCount ?? 0, figures?.percentUseBytes ?? 0);
}

/** Green, yellow or red, at NiFi's thresholds. */
export function levelOf(percent: number): "low" | "high" | "critical" {
  return percent <= 60 ? "low" : percent <= 85 ? "high" : "critical";
}

/** The time until the nearer limit is reached, if either is expected to be. */
export function millisUntilFull(predictions: Figures["predictions"]): number | undefined {
  const times = [
    predictions?.predictedMillisUntilCountBackpressure,
    predictions?.predictedMillisUntilBytesBackpressure,
  ];
  const known = times.flatMap((millis = -1) => (millis < 0 ? [] : millis));
  return known.length > 0 ? Math.min(...known) : undefined;
}
