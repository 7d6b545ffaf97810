import { ActionIcon, Tooltip } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";

interface Props {
  label: string;
  icon: Icon;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ label, icon: Picture, ...rest }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant="subtle"
        color="gray"
        size={34}
        bg={rest.disabled ? "transparent" : undefined}
        aria-label={label}
        {...rest}
      >
        <Picture size={17} stroke={1.75} />
      </ActionIcon>
    </Tooltip>
  );
}
