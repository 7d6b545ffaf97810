import { ActionIcon, Tooltip } from "@mantine/core";
import { type Action, attempt, isAvailable } from "./action";
import { formatChord } from "./Keys";

interface ActionButtonProps {
  action: Action;
  hint?: string;
  disabled?: boolean;
}

export function ActionButton({ action, hint = action.label, disabled = !isAvailable(action) }: ActionButtonProps) {
  return (
    <Tooltip label={action.keys?.[0] ? `${hint} (${formatChord(action.keys[0])})` : hint}>
      <ActionIcon
        variant="subtle"
        color="gray"
        size={32}
        c={disabled ? undefined : "var(--ink)"}
        bg={disabled ? "none" : undefined}
        aria-label={action.label}
        disabled={disabled}
        // The focus stays on the canvas, so that Enter does not press this again.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => attempt(action.run)}
      >
        <action.icon size={18} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}
