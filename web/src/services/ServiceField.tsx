import { Button, Group } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconSettings } from "@tabler/icons-react";
import { simpleName } from "../canvas/model/read";
import { useChange } from "../dialogs/useChange";
import { useScope } from "../expression/scope";
import type { FieldProps } from "../form/fields";
import { InnerComponentDialog } from "../form/InnerComponentDialog";
import { Choice } from "../widgets/Choice";
import { IconButton } from "../widgets/IconButton";
import { createService } from "./createService";
import { enableService, useServices } from "./services";

const CREATE = { value: "create", label: "Create a new service…" };

/** Selects a controller service, and creates, configures or enables one without leaving the form. */
export function ServiceField({ descriptor, value, onChange, problems }: FieldProps) {
  const scope = useScope();
  const groupId = scope.ofInstance ? undefined : scope.groupId;
  const [configuring, configure] = useDisclosure();
  const enable = useChange(enableService);
  const serviceType = descriptor.identifiesControllerService ?? undefined;
  const services = (useServices(groupId).data ?? []).map(({ component }) => component);
  const selected = services.find(({ id }) => id === value);
  const options = services
    .filter((service) => service === selected || service.controllerServiceApis.some(({ type }) => type === serviceType))
    .map(({ id, name, type, state }) => ({
      value: id,
      label: name,
      description: `${simpleName(type)}, ${state.toLowerCase()}`,
    }));
  const missing = value && !selected ? [{ value, label: value }] : [];
  const create = useChange(async () => {
    const id = await createService(groupId, serviceType);
    if (!id) return;
    onChange(id);
    configure.open();
  });

  return (
    <Group gap={4} wrap="nowrap">
      <Choice
        flex={1}
        aria-label={descriptor.displayName}
        placeholder="No service"
        options={[...options, ...missing, CREATE]}
        value={value}
        onChange={(id) => (id === CREATE.value ? create.mutate() : onChange(id))}
        error={problems.length > 0}
      />
      {selected?.state === "DISABLED" && selected.problems.length === 0 && (
        <Button variant="default" loading={enable.isPending} onClick={() => enable.mutate(selected.id)}>
          Enable
        </Button>
      )}
      {selected && <IconButton label={`Configure ${selected.name}`} icon={IconSettings} onClick={configure.open} />}
      {configuring && value && (
        <InnerComponentDialog component={{ kind: "service", id: value }} onClose={configure.close} />
      )}
    </Group>
  );
}
