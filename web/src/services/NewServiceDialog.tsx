import { Radio, Stack, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, body } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import { Pending } from "../dialogs/Pending";
import { revisionOf, useSubmit } from "../dialogs/useChange";
import { shortType } from "../form/component";
import { Help } from "../form/Help";

interface Props {
  groupId: string;
  /** Offers only the types that have this interface. */
  serviceType?: string;
  onCreated: (id: string) => void;
  onClose: () => void;
}

export function NewServiceDialog({ groupId, serviceType, onCreated, onClose }: Props) {
  const { data, error } = useQuery({
    queryKey: ["service types", serviceType],
    queryFn: () => body(api.GET("/flow/controller-service-types", { params: { query: { serviceType } } })),
  });
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<string>();
  const types = (data?.controllerServiceTypes ?? []).filter(({ type, description, tags }) =>
    `${shortType(type)} ${description} ${tags}`.toLowerCase().includes(search.toLowerCase()),
  );
  const type = (types.find(({ type }) => type === chosen) ?? types[0])?.type;
  const submit = useSubmit(
    () =>
      body(
        api.POST("/process-groups/{id}/controller-services", {
          params: { path: { id: groupId } },
          body: { revision: revisionOf(), component: { type } },
        }),
      ),
    ({ id }) => onCreated(id),
  );
  return (
    <DialogFrame
      title="New controller service"
      width={620}
      onClose={onClose}
      submit={{ ...submit, label: "Create", disabled: !type }}
    >
      <TextInput
        aria-label="Search the types"
        placeholder="Search"
        data-autofocus
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <Radio.Group aria-label="Type" value={type ?? null} onChange={setChosen}>
        <Stack gap="sm" h={280} p={4} style={{ overflow: "auto" }}>
          {!data && <Pending error={error} />}
          {data && types.length === 0 && <Text size="sm">No type fits.</Text>}
          {types.map(({ type, description }) => (
            <Radio
              key={type}
              value={type}
              label={shortType(type)}
              description={<Help text={description.split("\n\n")[0]} />}
            />
          ))}
        </Stack>
      </Radio.Group>
    </DialogFrame>
  );
}
