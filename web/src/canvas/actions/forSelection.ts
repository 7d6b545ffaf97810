import type { Action } from "../../actions/action";
import { hasSelection, soleBox } from "../state/selection";
import { canvas } from "../state/store";

/** An action's `when` and `run`, for one that needs something in particular to be selected. */
export function on<Target>(
  find: () => Target | undefined,
  run: (target: Target) => unknown,
): Pick<Action, "when" | "run"> {
  return {
    when: () => find() !== undefined,
    run() {
      const target = find();
      return target === undefined ? undefined : run(target);
    },
  };
}

/** The selected group or, with nothing selected, the open one. */
export function targetGroupId(): string | undefined {
  return hasSelection() ? soleBox("PROCESS_GROUP")?.id : canvas().group.id;
}
