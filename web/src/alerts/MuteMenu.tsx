import { Button, type ButtonProps, Menu } from "@mantine/core";
import { IconBellOff } from "@tabler/icons-react";
import { api } from "../api/client";
import { useChange } from "../dialogs/useChange";

const DURATIONS = ["1 hour", "8 hours", "1 day", "1 week", "30 days"];

interface Props extends ButtonProps {
  /** Without one, it mutes every rule. */
  ruleId?: string;
  isMuted: boolean;
}

export function MuteMenu({ ruleId, isMuted, ...look }: Props) {
  const mute = useChange((duration?: string) => api.PUT("/alerts/muting", { body: { ruleId, duration } }));
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" leftSection={<IconBellOff size={15} />} {...look}>
          {ruleId ? "Mute" : "Mute all"}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {DURATIONS.map((duration) => (
          <Menu.Item key={duration} onClick={() => mute.mutate(duration)}>
            For {duration}
          </Menu.Item>
        ))}
        {isMuted && <Menu.Item onClick={() => mute.mutate(undefined)}>Unmute</Menu.Item>}
      </Menu.Dropdown>
    </Menu>
  );
}
