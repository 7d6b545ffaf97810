import { Divider, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconFlaskOff } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import classes from "../dialogs/dialog.module.css";
import { Empty } from "../dialogs/Empty";
import { Pending } from "../dialogs/Pending";
import { type ComponentForm, TYPING_PAUSE_MS } from "../form/useComponentForm";
import { PreviewResult } from "./PreviewResult";
import { SampleInput } from "./SampleInput";
import type { Sample } from "./useSample";

/** Runs the form's unsaved settings on one FlowFile, again at each change. */
export function PreviewPane({ form, sample }: { form: ComponentForm; sample: Sample }) {
  const { id } = form.component;
  const { properties, annotationData } = form.changes;
  const request = { properties, annotationData, flowFile: sample.takesInput ? sample.source : undefined };
  const [typed] = useDebouncedValue(JSON.stringify(request), TYPING_PAUSE_MS);
  const { data, error } = useQuery({
    queryKey: ["preview", id, typed],
    queryFn: () => body(api.POST("/processors/{id}/preview", { params: { path: { id } }, body: JSON.parse(typed) })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <section aria-label="Preview" className={classes.side}>
      <Text size="sm" c="dimmed">
        A trial of these settings. Nothing is saved, and no queue changes.
      </Text>
      {sample.takesInput && <SampleInput sample={sample} />}
      <Divider />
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
