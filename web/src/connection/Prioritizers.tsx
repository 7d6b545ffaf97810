import { MultiSelect } from "@mantine/core";

const PRIORITIZERS = Object.entries({
  FirstInFirstOutPrioritizer: "First in, first out",
  OldestFlowFileFirstPrioritizer: "Oldest FlowFile first",
  NewestFlowFileFirstPrioritizer: "Newest FlowFile first",
  PriorityAttributePrioritizer: "Lowest priority attribute first",
}).map(([name, label]) => ({ value: `org.apache.nifi.prioritizer.${name}`, label }));

export function Prioritizers({ value, onChange }: { value: string[]; onChange: (value: string[]) => void }) {
  return (
    <MultiSelect
      label="Prioritizers"
      description="The first decides which FlowFile leaves next, and later ones break ties."
      placeholder={value.length ? undefined : "None: first in, first out"}
      data={PRIORITIZERS}
      hidePickedOptions
      comboboxProps={{ shadow: "md" }}
      value={value}
      onChange={onChange}
    />
  );
}
