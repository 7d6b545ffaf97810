import { useLive } from "../../live/store";
import { useCanvas } from "../state/store";

/** Actions read the stores directly. This draws their buttons or menu again whenever one's `when` may have changed. */
export function useAvailability(): void {
  useCanvas(({ selected }) => selected);
  useCanvas(({ boxes }) => boxes.length);
  useCanvas(({ revisions }) => revisions);
  useLive(({ components }) => components);
}
