import { Button } from "@mantine/core";
import { IconPlayerPlay } from "@tabler/icons-react";
import { useState } from "react";
import { api, body } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import { useChange, useSubmit } from "../dialogs/useChange";
import { useSubject } from "../dialogs/useSubject";
import { ValueInput } from "../editor/ValueInput";
import type { ComponentKey } from "../form/component";
import { InnerComponentDialog } from "../form/InnerComponentDialog";
import type { Outcome } from "../form/Verification";
import { InnerContextDialog } from "../parameters/InnerContextDialog";
import { enableAllServices } from "../services/services";
import { loadGroup } from "../settings/group";
import { showGroup } from "../shell/navigation";
import { Row } from "../widgets/Row";
import { Checklist, type Section } from "./Checklist";
import { NeedRow } from "./NeedRow";
import { alike, blanksOf, groupBy } from "./needs";
import { PlaceRow } from "./PlaceRow";
import { keyOf, type Need } from "./supply";
import { Verdict } from "./Verdict";

const load = (id: string) =>
  Promise.all([loadGroup(id), body(api.GET("/process-groups/{id}/needs", { params: { path: { id } } }))]);

const startGroup = (id: string) =>
  api.PUT("/flow/process-groups/{id}", { params: { path: { id } }, body: { id, state: "RUNNING" } });

/** All that a group lacks before it can run, on one screen. */
export default function SetupDialog({ id, onClose }: DialogProps) {
  const [group, needs] = useSubject(["setup", id], () => load(id));
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [configured, configure] = useState<ComponentKey>();
  const [tested, setTested] = useState<Record<string, Outcome>>({});
  const [editedContext, editContext] = useState<string>();
  const context = group.parameterContext;
  const places = groupBy(needs.touches, ({ kind, value }) => `${kind} ${value}`).toSorted(([one], [other]) =>
    one.localeCompare(other),
  );
  const blanks = blanksOf(group.component, needs);
  const filled = blanks.filter(({ key }) => typed[key]);
  const isReady = needs.problems.length === 0;

  const save = useSubmit(async () => {
    for (const { key, save } of filled) await save(typed[key] ?? "");
  });
  const start = useChange(() => startGroup(group.id), onClose);
  const enable = useChange(() => enableAllServices(group.id));
  const open = (need: Need) =>
    need.componentKind === "other" ? showGroup(need.groupId ?? "root", need.componentId) : configure(keyOf(need));

  // An edit may have changed a port, which the name of a host does not show.
  const closeInner = () => {
    configure(undefined);
    editContext(undefined);
    setTested({});
  };

  const valueRows = (secret: boolean) =>
    blanks
      .filter(({ sensitive }) => sensitive === secret)
      .map(({ key, name, place }) => (
        <Row key={key} name={name} help={place}>
          <ValueInput
            sensitive={secret}
            label={name}
            placeholder="Not set"
            value={typed[key] ?? ""}
            onChange={(value) => setTyped({ ...typed, [key]: value })}
          />
        </Row>
      ));
  const needRows = (belongs: (need: Need) => boolean) =>
    alike(needs.problems.filter(belongs)).map(([key, components]) => (
      <NeedRow key={key} components={components} onOpen={open} />
    ));
  const lacking = (kind: Need["need"]) => needRows(({ need, unsupported }) => need === kind && !unsupported);

  const sections: Section[] = [
    { title: "Secrets", hint: "An export leaves them out. They are stored encrypted.", rows: valueRows(true) },
    { title: "Parameters", hint: "They are used, and have no value.", rows: valueRows(false) },
    {
      title: "Files and folders",
      hint: "They are not on this server. Upload a file, or replace a path under Paths and hosts.",
      rows: lacking("file"),
    },
    {
      title: "Services",
      hint: "They are missing, disabled or invalid.",
      rows: lacking("service"),
      action: (
        <Button variant="default" size="xs" loading={enable.isPending} onClick={() => enable.mutate()}>
          Enable all services
        </Button>
      ),
    },
    {
      title: "Other settings",
      hint: "These keep a component from starting.",
      rows: lacking("other"),
    },
    {
      title: "Not supported",
      hint: "Millrace cannot do this. The rest of the flow can still run.",
      rows: needRows(({ unsupported }) => unsupported),
    },
    {
      title: "Paths and hosts",
      hint: "The flow reads, writes or calls these.",
      optional: true,
      rows: places.map(([key, touches]) => (
        <PlaceRow
          key={key}
          groupId={group.id}
          touches={touches}
          outcome={tested[key]}
          onTested={(outcome) => setTested((earlier) => ({ ...earlier, [key]: outcome }))}
        />
      )),
      action: context && (
        <Button variant="default" size="xs" onClick={() => editContext(context.id)}>
          Edit the parameters
        </Button>
      ),
    },
  ];
  const hosts = places.filter(([, [{ kind }]]) => kind === "host").map(([key]) => tested[key]);

  return (
    <DialogFrame
      title={`Set up ${group.component.name}`}
      width={1120}
      height={860}
      dirty={filled.length > 0}
      onClose={onClose}
      closeLabel={filled.length > 0 ? "Cancel" : "Done"}
      submit={blanks.length > 0 ? { ...save, label: "Save the values", disabled: filled.length === 0 } : undefined}
      // Apart from the other buttons, so that a double click on one of those cannot start what nobody has looked over.
      footer={
        isReady && (
          <Button
            leftSection={<IconPlayerPlay size={16} />}
            loading={start.isPending}
            disabled={filled.length > 0}
            onClick={() => start.mutate()}
          >
            Start the flow
          </Button>
        )
      }
    >
      <Checklist
        intro={<Verdict isReady={isReady} hosts={hosts} hasPlaces={places.length > 0} />}
        sections={sections}
      />
      {configured && <InnerComponentDialog component={configured} onClose={closeInner} />}
      {editedContext && <InnerContextDialog id={editedContext} onClose={closeInner} />}
    </DialogFrame>
  );
}
