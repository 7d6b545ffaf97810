import { SimpleGrid, TextInput, type TextInputProps } from "@mantine/core";
import { WholeNumber } from "../widgets/WholeNumber";

interface Props {
  count: number;
  onCount: (count: number) => void;
  size: TextInputProps;
  expiration: TextInputProps;
}

export function QueueLimits({ count, onCount, size, expiration }: Props) {
  return (
    <SimpleGrid cols={3}>
      <WholeNumber
        label="Back pressure count"
        description="FlowFiles; 0 for no limit"
        thousandSeparator=","
        value={count}
        onChange={onCount}
      />
      <TextInput label="Back pressure size" description="Such as 1 GB; 0 B for no limit" {...size} />
      <TextInput label="Expiration" description="Drops at this age; 0 sec for never" {...expiration} />
    </SimpleGrid>
  );
}
