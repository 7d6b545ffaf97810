import { Button, type ButtonProps, Group, Text } from "@mantine/core";
import { IconCircleCheck, IconCircleMinus, IconCircleX, IconPlugConnected } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { Schema } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import { sentence } from "../widgets/words";
import { type ComponentKey, type Properties, verifyComponent } from "./component";

const OUTCOMES = {
  SUCCESSFUL: { icon: IconCircleCheck, colour: "var(--good)", word: "Passed" },
  FAILED: { icon: IconCircleX, colour: "var(--bad)", word: "Failed" },
  SKIPPED: { icon: IconCircleMinus, colour: "var(--ink-soft)", word: "Skipped" },
};

export type Outcome = keyof typeof OUTCOMES;

const TITLES = { SUCCESSFUL: "The test passed", FAILED: "The test failed", SKIPPED: "Not all of it could be tested" };

function worstOf(results: { outcome: Outcome }[]): Outcome {
  return (["FAILED", "SKIPPED"] as const).find((bad) => results.some(({ outcome }) => outcome === bad)) ?? "SUCCESSFUL";
}

export function OutcomeMark({ outcome }: { outcome: Outcome }) {
  const { icon: Mark, colour, word } = OUTCOMES[outcome];
  return <Mark size={20} color={colour} role="img" aria-label={word} style={{ flex: "none" }} />;
}

export const canBeTested = (place?: Schema<"TouchKind"> | null) => place === "path" || place === "host";

interface Props extends ButtonProps {
  component: ComponentKey;
  /** Unsaved changes to test with. */
  properties?: Properties;
  onTested?: (outcome: Outcome) => void;
}

/** A button that has the server try a component's settings, and the results. */
export function Verification({ component, properties = {}, onTested, ...look }: Props) {
  const test = useMutation({
    mutationFn: () => verifyComponent(component, properties),
    onSuccess: (results) => onTested?.(worstOf(results)),
    gcTime: 0,
  });
  return (
    <>
      <Button
        variant="default"
        flex="none"
        leftSection={<IconPlugConnected size={16} />}
        loading={test.isPending}
        onClick={() => test.mutate()}
        {...look}
      >
        Test connection
      </Button>
      {test.data && (
        <DialogFrame title={TITLES[worstOf(test.data)]} width={560} onClose={test.reset} closeLabel="Done">
          {test.data.map(({ outcome, verificationStepName, explanation }) => (
            <Group key={verificationStepName + explanation} wrap="nowrap" align="flex-start" gap="xs">
              <OutcomeMark outcome={outcome} />
              <div>
                <Text size="sm" fw={500}>
                  {verificationStepName}
                </Text>
                <Text size="sm" c="dimmed">
                  {sentence(explanation)}
                </Text>
              </div>
            </Group>
          ))}
        </DialogFrame>
      )}
    </>
  );
}
