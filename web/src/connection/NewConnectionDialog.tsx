import { api } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { NewConnection } from "../dialogs/dialog";
import { revisionOf, useSubmit } from "../dialogs/useChange";
import { useDraft } from "../dialogs/useDraft";
import { useSubject } from "../dialogs/useSubject";
import { loadGroup } from "../settings/group";
import { ConnectionForm, type ConnectionSettings, isComplete } from "./ConnectionForm";
import { type End, loadEnd } from "./ends";

async function load({ groupId, sourceId, sourceType, destinationId, destinationType }: NewConnection) {
  const { component: group } = await loadGroup(groupId);
  const [from, to] = await Promise.all([
    loadEnd(sourceId, sourceType, group.id, "source"),
    loadEnd(destinationId, destinationType, group.id, "destination"),
  ]);
  return { group, from, to };
}

const onlyChoice = ({ choices }: End) => (choices.length === 1 ? choices[0] : undefined);

/** Ticks a relationship in advance where there is little doubt: the only one, or the only one beside `failure`. */
function likelyRelationships({ relationships }: End, isLoop: boolean): string[] {
  const names = relationships.map(({ name }) => name);
  const likely = names.filter((name) => (name.toLowerCase() === "failure") === isLoop);
  return likely.length === 1 ? likely : [];
}

export default function NewConnectionDialog({ ends, onClose }: { ends: NewConnection; onClose: () => void }) {
  const { group, from, to } = useSubject(["new-connection", ends.sourceId, ends.destinationId], () => load(ends));
  const draft = useDraft<ConnectionSettings>({
    name: "",
    source: onlyChoice(from),
    destination: onlyChoice(to),
    selectedRelationships: likelyRelationships(from, ends.sourceId === ends.destinationId),
    backPressureObjectThreshold: group.defaultBackPressureObjectThreshold,
    backPressureDataSizeThreshold: group.defaultBackPressureDataSizeThreshold,
    flowFileExpiration: group.defaultFlowFileExpiration,
    prioritizers: [],
  });
  const submit = useSubmit(
    () =>
      api.POST("/process-groups/{id}/connections", {
        params: { path: { id: group.id } },
        body: { revision: revisionOf(), component: draft.values },
      }),
    onClose,
  );
  return (
    <DialogFrame
      title="New connection"
      width={720}
      onClose={onClose}
      submit={{ ...submit, label: "Connect", disabled: !isComplete(draft.values) }}
    >
      <ConnectionForm from={from} to={to} draft={draft} />
    </DialogFrame>
  );
}
