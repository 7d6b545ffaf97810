import { Menu } from "@mantine/core";
import { ActionMenuItems } from "../../actions/ActionMenuItems";
import { BACKGROUND_MENU, SELECTION_MENU } from "../actions/menus";
import { useAvailability } from "../actions/useAvailability";
import type { Point } from "../model/types";
import { hasSelection } from "../state/selection";

export function ContextMenu({ at, onClose }: { at: Point; onClose: () => void }) {
  useAvailability();
  return (
    <Menu
      opened
      position="right-start"
      offset={2}
      width={264}
      // A long menu slides up only as far as it must.
      middlewares={{ flip: { crossAxis: false, flipAlignment: false }, shift: { padding: 8 } }}
      returnFocus={false}
      clickOutsideEvents={["pointerdown", "wheel"]}
      onClose={onClose}
    >
      <Menu.Target>
        <div style={{ position: "fixed", left: at.x, top: at.y, width: 1, height: 1 }} />
      </Menu.Target>
      <Menu.Dropdown onContextMenu={(event) => event.preventDefault()}>
        <ActionMenuItems sections={hasSelection() ? SELECTION_MENU : BACKGROUND_MENU} />
      </Menu.Dropdown>
    </Menu>
  );
}
