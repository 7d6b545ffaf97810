import { create } from "zustand";
import type { Schema } from "../api/client";

export type RunStatus = Schema<"RunStatus">;
/** A missing number is zero. */
export type Figures = Schema<"Figures">;
export type Bulletin = Schema<"LiveBulletin">;

interface Live {
  isOffline: boolean;
  instance: Figures;
  components: Record<string, Figures>;
  /** Those that the canvas shows, oldest first. */
  bulletins: Bulletin[];
}

/** What the server pushes. A view subscribes to its own component, so a tick redraws only what changed. */
export const useLive = create<Live>(() => ({ isOffline: false, instance: {}, components: {}, bulletins: [] }));

const NO_FIGURES: Figures = {};

export function useFigures(id: string): Figures {
  return useLive(({ components }) => components[id] ?? NO_FIGURES);
}

export function figuresOf(id: string): Figures {
  return useLive.getState().components[id] ?? NO_FIGURES;
}
