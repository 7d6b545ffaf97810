import { Alert, Button, Group, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useEffect, useState } from "react";
import classes from "./dialog.module.css";
import { useEscape } from "./useEscape";

export interface Submit {
  label?: string;
  run: () => void;
  pending?: boolean;
  error?: Error | null;
  disabled?: boolean;
  danger?: boolean;
}

interface Props {
  title: string;
  /** Beside the title. */
  heading?: ReactNode;
  width?: number;
  /** With a height, the content is laid out as a column without padding, and does its own scrolling. */
  height?: number;
  /** Whether closing would lose something. */
  dirty?: boolean;
  onClose: () => void;
  closeLabel?: string;
  submit?: Submit;
  /** On the left of the buttons. */
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of every dialog. Ctrl+Enter submits it, and closing asks before it discards changes. */
export function DialogFrame(props: Props) {
  const { title, heading, width = 480, height, dirty, onClose, closeLabel, submit, footer, children } = props;
  const [asking, ask] = useDisclosure();
  const requestClose = dirty ? ask.open : onClose;
  const form = useEscape(requestClose);
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus({ preventScroll: true }), [opener]);

  // React passes events up through portals, so without a stop they would reach the dialog underneath.
  const onSubmit = (event: SyntheticEvent) => {
    event.preventDefault();
    event.stopPropagation();
    if (submit && !submit.disabled && !submit.pending) submit.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onSubmit(event);
  };

  return (
    <Modal.Root
      opened
      centered
      size={width}
      xOffset={16}
      yOffset={16}
      closeOnEscape={false}
      returnFocus={false}
      onClose={requestClose}
      onKeyDown={onKeyDown}
    >
      <Modal.Overlay backgroundOpacity={0.45} />
      <Modal.Content classNames={{ content: classes.content }} styles={{ content: { height } }}>
        <div className={classes.header}>
          <Modal.Title className={classes.title}>{title}</Modal.Title>
          {heading}
          <Modal.CloseButton aria-label="Close" />
        </div>
        <form ref={form} className={classes.form} onSubmit={onSubmit} noValidate>
          <div className={height ? classes.panes : classes.body}>{children}</div>
          {submit?.error && (
            <Alert color="red" radius={0} py="xs" className={classes.error}>
              {submit.error.message}
            </Alert>
          )}
          {(submit || footer || closeLabel) && (
            <div className={classes.footer}>
              <Group gap="xs" flex={1} miw={0} wrap="nowrap">
                {footer}
              </Group>
              {/* The focus starts here unless the content asks for it. */}
              <Button variant="default" data-autofocus={!submit || submit.disabled || undefined} onClick={onClose}>
                {closeLabel ?? (submit ? "Cancel" : "Done")}
              </Button>
              {submit && (
                <Button
                  type="submit"
                  data-autofocus
                  color={submit.danger ? "red" : undefined}
                  loading={submit.pending}
                  disabled={submit.disabled}
                >
                  {submit.label ?? "Apply"}
                </Button>
              )}
            </div>
          )}
        </form>
        {asking && (
          <DialogFrame
            title="Discard your changes?"
            width={400}
            onClose={ask.close}
            closeLabel="Keep editing"
            submit={{ label: "Discard", danger: true, run: onClose }}
          >
            <Text size="sm">They have not been applied.</Text>
          </DialogFrame>
        )}
      </Modal.Content>
    </Modal.Root>
  );
}
