import { Button, Group } from "@mantine/core";
import { IconSettings } from "@tabler/icons-react";
import { useState } from "react";
import { Choice } from "../dialogs/Choice";
import { IconButton } from "../dialogs/IconButton";
import { useChange } from "../dialogs/useChange";
import { useScope } from "../expression/scope";
import { shortType } from "../form/component";
import { InnerComponentDialog } from "../form/InnerComponentDialog";
import type { FieldProps } from "../form/PropertyField";
import { NewServiceDialog } from "./NewServiceDialog";
import { enableService, useServices } from "./services";

const CREATE = { value: "create", label: "Create a new service…" };

/** Selects a controller service, and creates, configures or enables one without leaving the form. */
export function ServiceField({ descriptor, value, onChange, problems }: FieldProps) {
  const { groupId } = useScope();
  const [step, setStep] = useState<"create" | "configure">();
  const enable = useChange(enableService);
  const serviceType = descriptor.identifiesControllerService ?? undefined;
  const services = (useServices(groupId).data ?? []).map(({ component }) => component);
  const selected = services.find(({ id }) => id === value);
  const options = services
    .filter((service) => service === selected || service.controllerServiceApis.some(({ type }) => type === serviceType))
    .map(({ id, name, type, state }) => ({
      value: id,
      label: name,
      description: `${shortType(type)}, ${state.toLowerCase()}`,
    }));
  const missing = value && !selected ? [{ value, label: value }] : [];
  const close = () => setStep(undefined);

  return (
    <Group gap={4} wrap="nowrap">
      <Choice
        flex={1}
        aria-label={descriptor.displayName}
        placeholder="No service"
        options={[...options, ...missing, CREATE]}
        value={value}
        onChange={(id) => (id === CREATE.value ? setStep("create") : onChange(id))}
        error={problems.length > 0}
      />
      {selected?.state === "DISABLED" && selected.problems.length === 0 && (
        <Button variant="default" loading={enable.isPending} onClick={() => enable.mutate(selected.id)}>
          Enable
        </Button>
      )}
      {selected && (
        <IconButton label={`Configure ${selected.name}`} icon={IconSettings} onClick={() => setStep("configure")} />
      )}
      {step === "create" && (
        <NewServiceDialog
          groupId={groupId}
          serviceType={serviceType}
          onClose={close}
          onCreated={(id) => {
            onChange(id);
            setStep("configure");
          }}
        />
      )}
      {step === "configure" && value && (
        <InnerComponentDialog component={{ kind: "service", id: value }} onClose={close} />
      )}
    </Group>
  );
}
