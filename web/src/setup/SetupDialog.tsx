import { Alert, Button, Text } from "@mantine/core";
import { IconCircleCheck } from "@tabler/icons-react";
import { useState } from "react";
import { api, body, type Schema } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import type { DialogProps } from "../dialogs/dialog";
import classes from "../dialogs/dialog.module.css";
import { useChange, useSubmit } from "../dialogs/useChange";
import { useSubject } from "../dialogs/useSubject";
import type { ComponentKey } from "../form/component";
import { InnerComponentDialog } from "../form/InnerComponentDialog";
import { enableAllServices } from "../services/services";
import { NeedRow } from "./NeedRow";
import { PlaceRow } from "./PlaceRow";
import { Section } from "./Section";
import { type Need, setParameter, setProperty } from "./supply";
import { type Blank, ValueRow } from "./ValueRow";

async function load(id: string) {
  const params = { path: { id } };
  const [group, needs] = await Promise.all([
    body(api.GET("/process-groups/{id}", { params })),
    body(api.GET("/process-groups/{id}/needs", { params })),
  ]);
  return { group, needs };
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string) {
  return Array.from(Map.groupBy(items, keyOf)) as [string, [Item, ...Item[]]][];
}

function blanksOf({ problems, parameters }: Schema<"NeedsEntity">): Blank[] {
  const secrets = problems.filter(({ need }) => need === "secret");
  return [
    ...secrets.map((need) => ({
      key: `${need.componentId} ${need.property}`,
      name: need.property ?? "",
      place: `A secret of ${need.componentName}`,
      sensitive: true,
      save: (value: string) => setProperty(need, value),
    })),
    // Where a group has no context to hold one, its users' problems say so.
    ...parameters.flatMap(({ contextId, contextName, ...parameter }) =>
      contextId
        ? {
            ...parameter,
            key: `${contextId} ${parameter.name}`,
            place: `A parameter in ${contextName}`,
            save: (value: string) => setParameter(contextId, parameter, value),
          }
        : [],
    ),
  ];
}

/** All that a group lacks before it can run, on one screen. */
export default function SetupDialog({ id, onClose }: DialogProps) {
  const { group, needs } = useSubject(["setup", id], () => load(id));
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [configured, configure] = useState<ComponentKey>();
  const blanks = blanksOf(needs);
  const filled = blanks.filter(({ key }) => typed[key]);
  const isReady = needs.problems.length === 0 && filled.length === 0;

  const save = useSubmit(async () => {
    for (const { key, save } of filled) await save(typed[key] ?? "");
  });
  const start = useSubmit(
    () =>
      api.PUT("/flow/process-groups/{id}", {
        params: { path: { id: group.id } },
        body: { id: group.id, state: "RUNNING" },
      }),
    onClose,
  );
  const enable = useChange(() => enableAllServices(group.id));

  const valueRows = (sensitive: boolean) =>
    blanks
      .filter((blank) => blank.sensitive === sensitive)
      .map((blank) => (
        <ValueRow
          key={blank.key}
          blank={blank}
          value={typed[blank.key] ?? ""}
          onChange={(value) => setTyped({ ...typed, [blank.key]: value })}
        />
      ));
  const needRows = (belongs: (need: Need) => boolean) =>
    groupBy(needs.problems.filter(belongs), ({ componentId }) => componentId).map(([key, own]) => (
      <NeedRow key={key} needs={own} onConfigure={configure} />
    ));
  const lacking = (...kinds: Need["need"][]) =>
    needRows(({ need, unsupported }) => kinds.includes(need) && !unsupported);

  return (
    <DialogFrame
      title={`Set up ${group.component.name}`}
      width={1000}
      height={820}
      dirty={filled.length > 0}
      onClose={onClose}
      closeLabel={filled.length > 0 ? "Cancel" : "Done"}
      submit={
        isReady
          ? { ...start, label: "Start the flow" }
          : { ...save, label: "Save the values", disabled: filled.length === 0 }
      }
    >
      <div className={classes.pane} style={{ paddingTop: 0 }} tabIndex={-1} data-autofocus>
        {needs.problems.length === 0 ? (
          <Alert color="green" icon={<IconCircleCheck />} mb="md" title="The flow has all that it needs">
            {needs.touches.length > 0 && "Before you start it, check the paths and hosts that it will touch."}
          </Alert>
        ) : (
          <Text size="sm" c="dimmed" mb="md">
            The flow lacks these things. Each leaves the list once it is mended; the group's menu leads back here.
          </Text>
        )}
        <Section title="Secrets" hint="An export leaves them out. They are stored encrypted." rows={valueRows(true)} />
        <Section title="Parameters" hint="They are used, and have no value." rows={valueRows(false)} />
        <Section
          title="Files"
          hint="They are not on this server. Upload a file, or replace its path below."
          rows={lacking("file")}
        />
        <Section
          title="Services"
          hint="They are missing, disabled or invalid."
          rows={lacking("service")}
          action={
            <Button variant="default" size="xs" loading={enable.isPending} onClick={() => enable.mutate()}>
              Enable all services
            </Button>
          }
        />
        <Section
          title="Other settings"
          hint="These keep a component from starting."
          rows={needs.parameters.some(({ contextId }) => contextId) ? lacking("other") : lacking("other", "parameter")}
        />
        <Section
          title="Not supported"
          hint="Millrace cannot do this. The rest of the flow can still run."
          rows={needRows(({ unsupported }) => unsupported)}
        />
        <Section
          title="Paths and hosts"
          hint="The flow reads, writes or calls these."
          optional
          rows={groupBy(needs.touches, ({ kind, value }) => `${kind} ${value}`).map(([key, touches]) => (
            <PlaceRow key={key} groupId={group.id} touches={touches} />
          ))}
        />
      </div>
      {configured && <InnerComponentDialog component={configured} onClose={() => configure(undefined)} />}
    </DialogFrame>
  );
}
