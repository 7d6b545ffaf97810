import { Button, Group, Input, Select, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, body } from "../../api/client";
import { AttributeTerms } from "./AttributeTerms";
import { ComponentField } from "./ComponentField";
import { type Criteria, type Field, readCriteria } from "./criteria";
import { InverseSwitch } from "./InverseSwitch";
import classes from "./search.module.css";
import { TimeFields } from "./TimeFields";

interface Props {
  /** The search that the address holds, as JSON. The form starts from it again whenever it changes. */
  asked: string;
  onSearch: (criteria: Criteria) => void;
}

export function SearchForm({ asked, onSearch }: Props) {
  const [typed, setTyped] = useState<{ over: string; criteria: Criteria }>();
  if (typed && typed.over !== asked) setTyped(undefined);
  const criteria = typed?.criteria ?? readCriteria(JSON.parse(asked));
  const { bounds, fields, attributes } = criteria;
  const change = (part: Partial<Criteria>) => setTyped({ over: asked, criteria: { ...criteria, ...part } });
  const { data: options } = useQuery({
    queryKey: ["search options"],
    queryFn: async () => (await body(api.GET("/provenance/search-options"))).provenanceOptions,
  });

  const term = (
    field: Field,
    label: string,
    input: (value: string, set: (value: string | null) => void) => ReactNode,
  ) => {
    const { value = "", inverse } = fields[field] ?? {};
    const set = (value: string, inverse?: boolean) => change({ fields: { ...fields, [field]: { value, inverse } } });
    return (
      <div className={classes.term}>
        {input(value, (text) => set(text ?? "", text ? inverse : false))}
        {value && <InverseSwitch of={label} inverse={inverse} onChange={(inverse) => set(value, inverse)} />}
      </div>
    );
  };
  const text = (field: Field, label: string, placeholder = "Any") =>
    term(field, label, (value, set) => (
      <TextInput
        size="xs"
        label={label}
        placeholder={placeholder}
        value={value}
        onChange={(event) => set(event.target.value)}
      />
    ));
  const size = (bound: "min" | "max", label: string, placeholder: string) => (
    <TextInput
      size="xs"
      aria-label={label}
      placeholder={placeholder}
      value={bounds[bound] ?? ""}
      onChange={(event) => change({ bounds: { ...bounds, [bound]: event.target.value } })}
    />
  );
  const clear = () => {
    setTyped(undefined);
    onSearch(readCriteria({}));
  };

  return (
    <form
      aria-label="Search"
      className={classes.form}
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(criteria);
      }}
    >
      <div className={classes.fields}>
        <TimeFields key={asked} bounds={bounds} onChange={(bounds) => change({ bounds })} />
        {term("component", "Component", (id, set) => (
          <ComponentField label="Component" section="processorResults" id={id} onChange={set} />
        ))}
        {fields.queue &&
          term("queue", "Taken from the queue", (id, set) => (
            <ComponentField label="Taken from the queue" section="connectionResults" id={id} onChange={set} />
          ))}
        {term("type", "Event type", (value, set) => (
          <Select
            size="xs"
            label="Event type"
            placeholder="Any"
            clearable
            data={options?.eventTypes ?? []}
            value={value || null}
            onChange={set}
          />
        ))}
        {text("filename", "Filename", "Any, or such as *.csv")}
        {text("uuid", "FlowFile uuid")}
        <AttributeTerms
          names={options?.attributeNames ?? []}
          terms={attributes}
          onChange={(attributes) => change({ attributes })}
        />
        {text("relationship", "Relationship")}
        <Input.Wrapper size="xs" label="Size" labelElement="div">
          <Group gap={6} grow>
            {size("min", "Least size", "From 0 B")}
            {size("max", "Greatest size", "To any")}
          </Group>
        </Input.Wrapper>
        {text("uri", "Transit URI")}
      </div>
      <Group gap="xs" className={classes.foot}>
        <Button type="submit" size="xs" flex={1} leftSection={<IconSearch size={14} />}>
          Search
        </Button>
        <Button variant="default" size="xs" onClick={clear}>
          Clear
        </Button>
      </Group>
    </form>
  );
}
