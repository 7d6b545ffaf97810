import { Button, type ButtonProps, FileButton } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { useRef } from "react";
import { useChange } from "../dialogs/useChange";

export function UploadButton({
  upload,
  children = "Upload",
  ...look
}: ButtonProps & { upload: (file: File) => Promise<unknown> }) {
  const reset = useRef<() => void>(null);
  const { mutate, isPending } = useChange(upload);
  return (
    <FileButton resetRef={reset} onChange={(file) => file && mutate(file, { onSettled: () => reset.current?.() })}>
      {(opens) => (
        <Button
          variant="default"
          flex="none"
          leftSection={<IconUpload size={15} />}
          loading={isPending}
          {...look}
          {...opens}
        >
          {children}
        </Button>
      )}
    </FileButton>
  );
}
