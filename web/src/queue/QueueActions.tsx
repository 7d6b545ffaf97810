import { Button } from "@mantine/core";
import { api, body } from "../api/client";
import { useChange } from "../dialogs/useChange";
import { showNotice } from "../shell/notify";
import { plural } from "../widgets/words";
import { confirmAndEmpty } from "./confirmAndEmpty";
import { HOLDING } from "./flowFiles";

/** What can be done to a whole queue. */
export function QueueActions({
  queueId,
  disabled,
  onEmptied,
}: {
  queueId: string;
  disabled: boolean;
  onEmptied: () => void;
}) {
  const empty = useChange(async () => (await confirmAndEmpty("connection", queueId)) && onEmptied());
  const release = useChange(async () => {
    const { released } = await body(api.POST("/flowfile-queues/holding/release"));
    showNotice(`Sent ${plural(released, "FlowFile")} back.`);
    onEmptied();
  });
  return (
    <>
      {queueId === HOLDING && (
        <Button variant="default" disabled={disabled} loading={release.isPending} onClick={() => release.mutate()}>
          Retry all
        </Button>
      )}
      <Button variant="default" disabled={disabled} loading={empty.isPending} onClick={() => empty.mutate()}>
        Empty the queue
      </Button>
    </>
  );
}
