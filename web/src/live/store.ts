import { create } from "zustand";

export type RunStatus = "Running" | "Stopped" | "Disabled" | "Invalid";

type Measure =
  | "activeThreadCount"
  | "flowFilesIn"
  | "bytesIn"
  | "flowFilesOut"
  | "bytesOut"
  | "bytesRead"
  | "bytesWritten"
  | "taskCount"
  | "tasksDurationNanos"
  | "flowFilesQueued"
  | "bytesQueued"
  | "percentUseCount"
  | "percentUseBytes"
  | "runningCount"
  | "stoppedCount"
  | "invalidCount"
  | "disabledCount"
  | "flowFilesHeld";

/** A missing number is zero. */
export type Figures = { runStatus?: RunStatus } & Partial<Record<Measure, number>>;

export interface Bulletin {
  id: number;
  sourceId: string;
  sourceName: string;
  groupId: string;
  groupIds?: string[];
  level: string;
  message: string;
  time: number;
}

interface Live {
  isOffline: boolean;
  instance: Figures;
  components: Record<string, Figures>;
  /** Those of the last five minutes, oldest first. */
  bulletins: Bulletin[];
}

/** What the server pushes. A view subscribes to its own component, so a tick redraws only what changed. */
export const useLive = create<Live>(() => ({ isOffline: false, instance: {}, components: {}, bulletins: [] }));

const NO_FIGURES: Figures = {};

export function useFigures(id: string): Figures {
  return useLive(({ components }) => components[id] ?? NO_FIGURES);
}
