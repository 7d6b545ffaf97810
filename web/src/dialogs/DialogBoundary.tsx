import { LoadingOverlay, Text } from "@mantine/core";
import { CatchBoundary } from "@tanstack/react-router";
import { type ReactNode, Suspense } from "react";
import { DialogFrame } from "./DialogFrame";

/** Stands in for a dialog while its code and subject load, or if they cannot. */
export function DialogBoundary({ onClose, children }: { onClose: () => void; children: ReactNode }) {
  const failure = ({ error }: { error: unknown }) => (
    <DialogFrame title="This cannot be opened" onClose={onClose}>
      <Text size="sm">{error instanceof Error ? error.message : String(error)}</Text>
    </DialogFrame>
  );
  return (
    <CatchBoundary getResetKey={() => ""} errorComponent={failure}>
      <Suspense fallback={<LoadingOverlay visible pos="fixed" overlayProps={{ backgroundOpacity: 0 }} />}>
        {children}
      </Suspense>
    </CatchBoundary>
  );
}
