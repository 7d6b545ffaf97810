import { IconAlertSquareRounded } from "@tabler/icons-react";
import type { Action } from "../actions/action";
import { on, targetGroupId } from "../canvas/actions/forSelection";
import { soleBox } from "../canvas/state/selection";
import { showPage } from "../shell/navigation";

function filterForSelection() {
  const [group, source] = [targetGroupId(), soleBox("PROCESSOR", "INPUT_PORT", "OUTPUT_PORT")?.id];
  return group ? { group } : source ? { source } : undefined;
}

export const bulletinActions = {
  bulletins: {
    label: "View bulletins",
    icon: IconAlertSquareRounded,
    ...on(filterForSelection, (filter) => showPage("/bulletins", filter)),
  },
} satisfies Record<string, Action>;
