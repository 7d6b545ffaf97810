import { Divider, Text } from "@mantine/core";
import { IconFlaskOff } from "@tabler/icons-react";
import { ApiError, api, body } from "../api/client";
import classes from "../dialogs/dialog.module.css";
import { useTrial } from "../dialogs/useTrial";
import type { ComponentForm } from "../form/useComponentForm";
import { Empty } from "../widgets/Empty";
import { Pending } from "../widgets/Pending";
import { PreviewResult } from "./PreviewResult";
import { SampleInput } from "./SampleInput";
import type { Sample } from "./useSample";

/** Runs the form's unsaved settings on one FlowFile, again at each change. */
export function PreviewPane({ form, sample }: { form: ComponentForm; sample: Sample }) {
  const { id } = form.component;
  const { properties, annotationData } = form.changes;
  const request = {
    properties: properties ?? {},
    annotationData,
    flowFile: sample.takesInput ? sample.source : undefined,
  };
  const { data, error } = useTrial(["preview", id], request, (typed) =>
    body(api.POST("/processors/{id}/preview", { params: { path: { id } }, body: typed })),
  );
  const hasEffects = error instanceof ApiError && error.status === 409;
  return (
    <section aria-label="Preview" className={classes.side}>
      {!hasEffects && (
        <>
          <Text size="sm" c="dimmed">
            A trial of these settings. Nothing is saved, and no queue changes.
          </Text>
          {sample.takesInput && <SampleInput sample={sample} />}
          <Divider />
        </>
      )}
      {error ? (
        <Empty icon={IconFlaskOff} title="No preview">
          {error.message}
        </Empty>
      ) : data ? (
        <PreviewResult preview={data} />
      ) : (
        <Pending error={null} />
      )}
    </section>
  );
}
