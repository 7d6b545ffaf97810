import type { ComponentProps } from "react";
import { ExpressionInput } from "../expression/ExpressionInput";
import { Row } from "../widgets/Row";
import type { ComponentForm } from "./useComponentForm";

/** The settings that are written as text and can be wrong, by the names that the server's problems give them. */
export const SETTING_NAMES = {
  schedulingPeriod: "Run Schedule",
  penaltyDuration: "Penalty Duration",
  yieldDuration: "Yield Duration",
  maxBackoffPeriod: "Maximum Back Off Period",
};

interface Props extends Pick<ComponentProps<typeof Row>, "help"> {
  form: ComponentForm;
  setting: keyof typeof SETTING_NAMES;
}

export function SettingRow({ form, setting, help }: Props) {
  const name = SETTING_NAMES[setting];
  const problems = form.problems.filter(({ property }) => property === name).map(({ message }) => message);
  return (
    <Row name={name} help={help} problems={problems}>
      <ExpressionInput
        label={name}
        sees="parameters"
        invalid={problems.length > 0}
        value={form.settings.values[setting] ?? ""}
        onChange={(text) => form.settings.set({ [setting]: text })}
      />
    </Row>
  );
}
