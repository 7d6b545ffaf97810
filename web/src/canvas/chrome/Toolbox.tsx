import { Tooltip } from "@mantine/core";
import { ActionButton } from "../../actions/ActionButton";
import { attempt } from "../../actions/action";
import { formatChord } from "../../actions/Keys";
import { addActions } from "../actions/add";
import { type AddableKind, add } from "../edits/add";
import { dragIn } from "../gestures/dragIn";
import { KINDS } from "../model/kinds";
import { freeCentre } from "../state/room";
import { viewCentre } from "../state/view";
import classes from "./chrome.module.css";

const TOOLS: AddableKind[] = ["PROCESSOR", "INPUT_PORT", "OUTPUT_PORT", "PROCESS_GROUP", "FUNNEL", "LABEL"];

export function Toolbox() {
  return (
    <div role="toolbar" aria-label="Components" className={classes.toolbox}>
      {TOOLS.map((kind) => {
        const { label, icon: Icon, keys = [] } = addActions[kind];
        return (
          <Tooltip key={kind} position="bottom" label={`Drag onto the canvas, or press ${keys.map(formatChord)}`}>
            <button
              type="button"
              aria-label={label}
              className={classes.tool}
              onMouseDown={(event) => event.preventDefault()}
              onPointerDown={(press) => dragIn(press, kind)}
              onClick={() => attempt(() => add(kind, freeCentre(kind, viewCentre())))}
            >
              <Icon size={18} stroke={1.7} />
              <span>{KINDS[kind].noun}</span>
            </button>
          </Tooltip>
        );
      })}
      <hr />
      <ActionButton action={addActions.import} />
      <ActionButton action={addActions.example} />
    </div>
  );
}
