import { type DragEvent, useState } from "react";
import { attempt } from "../../actions/action";
import { importFiles } from "../edits/files";
import { toCanvas } from "../state/view";
import { screenPointOf } from "./trackDrag";

/** Props that make an element import the flow files that are dropped on it. */
export function useFileDrop() {
  const [isOver, setOver] = useState(false);
  return {
    "data-file-over": isOver || undefined,
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      event.preventDefault();
      setOver(false);
      void attempt(() => importFiles([...event.dataTransfer.files], toCanvas(screenPointOf(event))));
    },
  };
}
