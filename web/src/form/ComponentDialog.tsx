import { Button, Text } from "@mantine/core";
import { IconFlask } from "@tabler/icons-react";
import { useState } from "react";
import { simpleName } from "../canvas/model/read";
import { DialogFrame } from "../dialogs/DialogFrame";
import { DialogTabs } from "../dialogs/DialogTabs";
import type { DialogProps } from "../dialogs/dialog";
import { useSubmit } from "../dialogs/useChange";
import { useSubject } from "../dialogs/useSubject";
import { ScopeContext, useScopeOf } from "../expression/scope";
import { PreviewPane } from "../preview/PreviewPane";
import { useSample } from "../preview/useSample";
import { enableService } from "../services/services";
import { StateBadge } from "../widgets/StateBadge";
import { type Kind, loadComponent, saveComponent } from "./component";
import { ProblemSummary } from "./ProblemSummary";
import { tabsOf } from "./tabs";
import { useComponentForm } from "./useComponentForm";
import { canBeTested, Verification } from "./Verification";
import { visibleProperties } from "./visibleProperties";

/** A service's form is narrower, so that the processor's shows behind it. */
const WIDTHS = { processor: 960, service: 860, "reporting-task": 960 };

interface Props extends DialogProps {
  kind: Kind;
  /** Whether applying also enables a disabled service that has no problems. */
  enables?: boolean;
}

/** The form of every processor, controller service and reporting task. */
export default function ComponentDialog({ kind, id, tab, onTab, onClose, enables }: Props) {
  const component = useSubject([kind, id], () => loadComponent({ kind, id }));
  const form = useComponentForm(component);
  const sample = useSample(component);
  const scope = useScopeOf(component, sample);
  const [previewing, setPreviewing] = useState(tab === "preview");

  const willEnable = enables && component.state === "DISABLED" && form.problems.length === 0;
  const submit = useSubmit(async () => {
    if (form.dirty) await saveComponent(component, form.changes);
    if (willEnable) await enableService(id);
  }, onClose);

  const reachesOut = visibleProperties(form, scope.names.parameters).some(
    ({ touches, identifiesControllerService }) => canBeTested(touches) || identifiesControllerService,
  );
  const [name, type] = [component.settings.name ?? "", simpleName(component.facts.type)];
  return (
    <ScopeContext value={scope}>
      <DialogFrame
        title={name}
        heading={
          <>
            {name !== type && (
              <Text size="sm" c="dimmed" flex="none">
                {type}
              </Text>
            )}
            <StateBadge state={component.state} invalid={form.problems.length > 0} />
          </>
        }
        width={previewing ? 1480 : WIDTHS[kind]}
        height={860}
        dirty={form.dirty}
        onClose={onClose}
        submit={{ ...submit, label: willEnable ? "Apply and enable" : "Apply" }}
        footer={
          <>
            {reachesOut && <Verification component={component} properties={form.changes.properties ?? {}} />}
            <ProblemSummary problems={form.problems} />
          </>
        }
      >
        <DialogTabs
          tabs={tabsOf(form)}
          tab={tab}
          onTab={onTab}
          tool={
            kind === "processor" &&
            !component.facts.extensionMissing && (
              <Button
                size="compact-sm"
                variant={previewing ? "light" : "subtle"}
                leftSection={<IconFlask size={16} />}
                aria-pressed={previewing}
                onClick={() => setPreviewing(!previewing)}
              >
                Preview
              </Button>
            )
          }
          side={previewing && <PreviewPane form={form} sample={sample} />}
        />
      </DialogFrame>
    </ScopeContext>
  );
}
