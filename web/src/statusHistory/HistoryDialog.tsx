import { Text } from "@mantine/core";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import { HistoryPanel } from "./HistoryPanel";
import classes from "./history.module.css";
import { parseComponent } from "./subject";
import { useHistory } from "./useHistory";

export default function HistoryDialog({ id, tab, onTab, onClose }: DialogProps) {
  const loaded = useHistory(parseComponent(id));
  const heading = (
    <Text c="dimmed" size="sm" truncate flex={1}>
      {loaded.history?.componentDetails.Name}
    </Text>
  );
  return (
    <DialogFrame title="Status history" heading={heading} width={1240} height={720} onClose={onClose}>
      <div tabIndex={-1} data-autofocus className={classes.sheet}>
        <HistoryPanel {...loaded} field={tab} onField={onTab} />
      </div>
    </DialogFrame>
  );
}
