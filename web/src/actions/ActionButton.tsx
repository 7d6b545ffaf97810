import { Tooltip } from "@mantine/core";
import classes from "./ActionButton.module.css";
import { type Action, attempt, isAvailable } from "./action";
import { formatChord } from "./Keys";

interface ActionButtonProps {
  action: Action;
  hint?: string;
  disabled?: boolean;
  isPressed?: boolean;
  /** A main action shows its name, and fills its icon with this colour. */
  emphasis?: string;
}

export function ActionButton(props: ActionButtonProps) {
  const { action, hint = action.label, disabled = !isAvailable(action), isPressed, emphasis } = props;
  return (
    <Tooltip position="bottom" label={action.keys?.[0] ? `${hint} (${formatChord(action.keys[0])})` : hint}>
      <button
        type="button"
        className={classes.button}
        aria-label={action.label}
        aria-pressed={isPressed}
        disabled={disabled}
        // The focus stays on the canvas, so that Enter does not press this again.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => attempt(action.run)}
      >
        <action.icon size={18} stroke={1.7} {...(emphasis && !disabled && { color: emphasis, fill: emphasis })} />
        {emphasis && <span>{action.label}</span>}
      </button>
    </Tooltip>
  );
}
