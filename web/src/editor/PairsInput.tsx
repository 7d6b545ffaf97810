import { Group, Stack } from "@mantine/core";
import { IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { AddLine } from "../widgets/AddLine";
import { IconButton } from "../widgets/IconButton";
import { CodeInput } from "./CodeInput";

export interface Pair {
  name: string;
  value: string;
}

export const toPairs = (values: Record<string, string>): Pair[] =>
  Object.entries(values).map(([name, value]) => ({ name, value }));

export const fromPairs = (pairs: Pair[]): Record<string, string> =>
  Object.fromEntries(pairs.filter(({ name }) => name).map(({ name, value }) => [name, value]));

interface Props {
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
  renderValue?: (props: { label: string; value: string; onChange: (value: string) => void }) => ReactNode;
}

/** Edits a list of attributes. */
export function PairsInput({ pairs, onChange, renderValue = (props) => <CodeInput {...props} /> }: Props) {
  return (
    <Stack gap={6} align="stretch">
      {pairs.map((pair, index) => {
        const change = (part: Partial<Pair>) => onChange(pairs.with(index, { ...pair, ...part }));
        return (
          <Group key={index} gap={6} wrap="nowrap" align="flex-start">
            <div style={{ flex: 2, minWidth: 0 }}>
              <CodeInput
                label={`Name of attribute ${index + 1}`}
                placeholder="Name"
                value={pair.name}
                onChange={(name) => change({ name })}
              />
            </div>
            <div style={{ flex: 3, minWidth: 0 }}>
              {renderValue({
                label: `Value of ${pair.name}`,
                value: pair.value,
                onChange: (value) => change({ value }),
              })}
            </div>
            <IconButton
              label={`Remove ${pair.name}`}
              icon={IconX}
              onClick={() => onChange(pairs.toSpliced(index, 1))}
            />
          </Group>
        );
      })}
      <AddLine noun="attribute" onClick={() => onChange([...pairs, { name: "", value: "" }])} />
    </Stack>
  );
}
