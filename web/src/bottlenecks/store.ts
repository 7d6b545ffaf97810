import { create } from "zustand";
import type { Schema } from "../api/client";
import { formatMillis } from "../live/format";

export type Bottlenecks = Schema<"BottlenecksEntity">;
type Load = Bottlenecks["components"][string];

export const MEASURES = {
  spent: {
    label: "Time spent",
    millis: (load: Load) => load.busyMillis,
    describe: ({ busyMillis, busyPercent }: Load) =>
      `Worked ${formatMillis(busyMillis)}${busyPercent > 0 ? ` · ${busyPercent}% busy` : ""}`,
  },
  waiting: {
    label: "Waiting",
    millis: (load: Load) => load.waitMillis,
    describe: (load: Load) => `FlowFiles wait ${formatMillis(load.waitMillis)}`,
  },
};

export type Measure = keyof typeof MEASURES;

/** How a box or wire is coloured. */
export interface Heat {
  /** Of the most in the group, from 0 to 1. */
  share: number;
  text: string;
}

interface View {
  isOn: boolean;
  measure: Measure;
  heats?: Map<string, Heat>;
  /** The box that is, or holds, the step that limits the flow. */
  limitId?: string;
}

export const useBottleneckView = create<View>(() => ({ isOn: false, measure: "spent" }));

export function mostMillis({ components }: Bottlenecks, measure: Measure): number {
  return Object.values(components).reduce((most, load) => Math.max(most, MEASURES[measure].millis(load)), 0);
}

export function heatsOf(bottlenecks: Bottlenecks, measure: Measure): Map<string, Heat> {
  const { millis, describe } = MEASURES[measure];
  const most = mostMillis(bottlenecks, measure);
  return new Map(
    Object.entries(bottlenecks.components)
      .filter(([, load]) => millis(load) > 0)
      .map(([id, load]) => [id, { share: millis(load) / most, text: describe(load) }]),
  );
}

export function useHeat(id: string): Heat | undefined {
  return useBottleneckView(({ heats }) => heats?.get(id));
}
