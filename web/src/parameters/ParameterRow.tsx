import { Anchor, Group, Menu, Popover, Stack, TextInput } from "@mantine/core";
import { useDisclosure, useFileDialog } from "@mantine/hooks";
import type { Schema } from "../api/client";
import { useChange } from "../dialogs/useChange";
import { erased, ValueInput } from "../editor/ValueInput";
import { ComponentLink } from "../services/ComponentLink";
import { OptionsMenu } from "../widgets/OptionsMenu";
import { Row } from "../widgets/Row";
import { plural } from "../widgets/words";
import { addAsset } from "./assets";
import type { Edited, ParameterDraft } from "./useParameterDraft";

function Users({ users }: { users: Schema<"AffectedComponentEntity">[] }) {
  if (users.length === 0) return <span>Unused</span>;
  return (
    <Popover shadow="md" position="bottom-start" trapFocus returnFocus>
      <Popover.Target>
        <Anchor component="button" type="button" inherit>
          Used by {plural(users.length, "component")}
        </Anchor>
      </Popover.Target>
      <Popover.Dropdown mah={280} style={{ overflow: "auto" }}>
        <Stack gap={4}>
          {users.map(({ component: { id, name, processGroupId, referenceType } }) => (
            <ComponentLink
              key={id}
              id={id}
              name={name}
              groupId={processGroupId}
              kind={referenceType === "PROCESSOR" ? "processor" : "service"}
            />
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

interface Props {
  contextId: string;
  parameter: Edited;
  draft: ParameterDraft;
  autoFocus: boolean;
}

export function ParameterRow({ contextId, parameter, draft, autoFocus }: Props) {
  const { name, value, description, sensitive } = parameter;
  const change = (part: Partial<Edited>) => draft.put({ ...parameter, ...part });
  const [describing, describe] = useDisclosure();
  const upload = useChange(
    (file: File) => addAsset(contextId, file),
    (path) => change({ value: path }),
  );
  const files = useFileDialog({
    multiple: false,
    resetOnOpen: true,
    onChange: (chosen) => chosen?.[0] && upload.mutate(chosen[0]),
  });

  const menu = (
    <OptionsMenu of={name} loading={upload.isPending}>
      <Menu.Item onClick={describe.open}>Edit the description</Menu.Item>
      {!sensitive && <Menu.Item onClick={files.open}>Upload a file as the value</Menu.Item>}
      <Menu.Item onClick={() => change({ value: "" })}>Set to empty text</Menu.Item>
      <Menu.Item onClick={() => change({ value: null })}>Unset</Menu.Item>
      <Menu.Item color="red" onClick={() => draft.remove(name)}>
        Delete
      </Menu.Item>
    </OptionsMenu>
  );
  const help = (
    <>
      <div>{description}</div>
      <Group gap={4}>
        {sensitive && <span>Sensitive ·</span>}
        <Users users={draft.savedAs(name)?.referencingComponents ?? []} />
      </Group>
    </>
  );
  return (
    <Row name={name} help={help} actions={menu}>
      <ValueInput
        sensitive={sensitive}
        label={name}
        value={value ?? ""}
        placeholder={value === "" ? "Empty text" : "Not set"}
        autoFocus={autoFocus}
        onChange={(text) => change({ value: text || erased(draft.savedAs(name)?.value, null) })}
      />
      {describing && (
        <TextInput
          mt={6}
          aria-label={`Description of ${name}`}
          placeholder="Description"
          value={description}
          onChange={(event) => change({ description: event.target.value })}
        />
      )}
    </Row>
  );
}
