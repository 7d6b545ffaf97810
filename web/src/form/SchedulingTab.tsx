import { SegmentedControl } from "@mantine/core";
import { Help } from "../widgets/Help";
import { Row } from "../widgets/Row";
import { WholeNumber } from "../widgets/WholeNumber";
import { SettingRow } from "./SettingRow";
import type { ComponentForm } from "./useComponentForm";

const STRATEGIES = {
  TIMER_DRIVEN: {
    label: "Timer",
    start: "0 sec",
    help: "The pause between runs, such as `10 sec` or `5 min`. With `0 sec` it runs whenever it has work.",
  },
  CRON_DRIVEN: {
    label: "Cron",
    start: "0 * * * * ?",
    help: "Second, minute, hour, day, month and weekday, in the server's time zone. `0 30 6 * * MON-FRI` is 06:30 on working days.",
  },
};

export function SchedulingTab({ form }: { form: ComponentForm }) {
  const { component, settings } = form;
  const strategy = settings.values.schedulingStrategy ?? "TIMER_DRIVEN";
  const choose = (schedulingStrategy: keyof typeof STRATEGIES) => {
    const isSaved = schedulingStrategy === component.settings.schedulingStrategy;
    const isTaskTimer = component.kind === "reporting-task" && schedulingStrategy === "TIMER_DRIVEN";
    const start = isTaskTimer ? "5 mins" : STRATEGIES[schedulingStrategy].start;
    const schedulingPeriod = isSaved ? component.settings.schedulingPeriod : start;
    settings.set({ schedulingStrategy, schedulingPeriod });
  };
  return (
    <>
      <Row name="Scheduling Strategy" help="At intervals, or at set times.">
        <SegmentedControl
          data={Object.entries(STRATEGIES).map(([value, { label }]) => ({ value, label }))}
          value={strategy}
          onChange={(value) => choose(value as keyof typeof STRATEGIES)}
        />
      </Row>
      <SettingRow form={form} setting="schedulingPeriod" help={<Help text={STRATEGIES[strategy].help} />} />
      {component.kind === "processor" && (
        <Row
          name="Concurrent Tasks"
          help="How many may work at once; more than one can reorder FlowFiles. A step that only computes uses every core, and keeps the order, whatever this says."
        >
          <WholeNumber
            aria-label="Concurrent Tasks"
            w={140}
            min={1}
            value={settings.values.concurrentlySchedulableTaskCount}
            onChange={(concurrentlySchedulableTaskCount) => settings.set({ concurrentlySchedulableTaskCount })}
          />
        </Row>
      )}
    </>
  );
}
