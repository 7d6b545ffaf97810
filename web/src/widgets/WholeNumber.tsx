import { NumberInput, type NumberInputProps } from "@mantine/core";
import { useState } from "react";

type Props = Omit<NumberInputProps, "value" | "onChange"> & {
  value: number | null | undefined;
  onChange: (value: number) => void;
};

/** A field for a count. It may be blank while it is typed in; left blank, it shows its last number again. */
export function WholeNumber({ value, onChange, ...rest }: Props) {
  const [blank, setBlank] = useState(false);
  return (
    <NumberInput
      allowDecimal={false}
      allowNegative={false}
      value={blank ? "" : (value ?? "")}
      onChange={(typed) => {
        setBlank(typed === "");
        if (typed !== "") onChange(Number(typed));
      }}
      onBlur={() => setBlank(false)}
      {...rest}
    />
  );
}
