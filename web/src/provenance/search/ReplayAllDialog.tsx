import { Alert, List, Progress, Text } from "@mantine/core";
import { useState } from "react";
import { DialogFrame } from "../../dialogs/DialogFrame";
import { formatCount } from "../../live/format";
import { plural, sentence } from "../../widgets/words";
import { replayJob, type SearchRequest } from "../requests";
import { useJob } from "../useJob";

/** Counts what a replay would queue, asks, and then replays. */
export function ReplayAllDialog({ request, onClose }: { request: SearchRequest; onClose: () => void }) {
  const [{ job, isReal }, setStep] = useState(() => ({ job: replayJob(request, true), isReal: false }));
  const [wasStopped, setStopped] = useState(false);
  const { state, error, isRunning, cancel } = useJob(job);
  const count = plural(state?.replayed ?? 0, "FlowFile");
  const problems = error ? [error.message] : (state?.errors ?? []);
  const isReplaying = isReal && isRunning;
  const stop = () => {
    setStopped(true);
    cancel();
  };
  const summary = isReal
    ? `${wasStopped ? "Stopped. " : ""}Replayed ${count}${isRunning ? " so far" : ""}.`
    : `${count} can be replayed${isRunning ? " so far" : ""}.`;
  const submit = {
    label: "Replay",
    disabled: isRunning || !state?.replayed,
    run: () => setStep({ job: replayJob(request, false), isReal: true }),
  };
  return (
    <DialogFrame
      title="Replay all that match"
      width={520}
      // It stays open until it can say how far it got.
      onClose={isReplaying ? stop : onClose}
      closeLabel={isReplaying ? "Stop" : isReal ? "Done" : "Cancel"}
      submit={isReal ? undefined : submit}
    >
      <Text size="sm" c="dimmed">
        This covers all that match, also those that the list has not fetched. Each FlowFile is copied once, as it was
        before its first matching event, and queued for the same processor. What follows is done again, deliveries too.
      </Text>
      <Text fw={600} role="status">
        {summary}
      </Text>
      {isRunning && <Progress aria-label="Replay" value={state?.percentCompleted ?? 0} />}
      {state && state.skipped.length > 0 && (
        <List size="sm" aria-label="Left out">
          {state.skipped.map(({ reason, count }) => (
            <List.Item key={reason}>
              {formatCount(count)} left out: {sentence(reason)}
            </List.Item>
          ))}
        </List>
      )}
      {problems.length > 0 && <Alert color="red">{problems.join(" ")}</Alert>}
    </DialogFrame>
  );
}
