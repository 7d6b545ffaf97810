import { CodeInput } from "../editor/CodeInput";
import { SecretInput } from "../editor/SecretInput";
import { Row } from "../form/Row";

/** A value that the flow lacks, and how to save it. */
export interface Blank {
  key: string;
  name: string;
  place: string;
  sensitive: boolean;
  save: (value: string) => Promise<void>;
}

export function ValueRow({
  blank,
  value,
  onChange,
}: {
  blank: Blank;
  value: string;
  onChange: (value: string) => void;
}) {
  const Field = blank.sensitive ? SecretInput : CodeInput;
  return (
    <Row name={blank.name} help={blank.place}>
      <Field label={blank.name} placeholder="Not set" value={value} onChange={onChange} />
    </Row>
  );
}
