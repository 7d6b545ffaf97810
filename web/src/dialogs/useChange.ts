import { useMutation, useQueryClient } from "@tanstack/react-query";
import { clientId } from "../api/client";

/** The revision to send with an edit of this entity, or with a new one. */
export function revisionOf(entity?: { revision: { version?: number | null } }) {
  return { clientId, version: entity?.revision.version ?? 0 };
}

/** Changes something on the server, and then fetches anew whatever shows. A failure shows as a notification. */
export function useChange<Input = void, Answer = unknown>(
  change: (input: Input) => Promise<Answer>,
  onDone?: (answer: Answer) => void,
  showsError = false,
) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: change,
    meta: { showsError },
    onSuccess: (answer) => onDone?.(answer),
    // Also after a failure: a stale revision is mended by fetching.
    onSettled: () => void client.invalidateQueries(),
  });
}

/** A change as the `submit` of a dialog, which shows its failure. */
export function useSubmit<Answer>(change: () => Promise<Answer>, onDone?: (answer: Answer) => void) {
  const { mutate, isPending, error } = useChange(change, onDone, true);
  return { run: () => mutate(), pending: isPending, error };
}
