import { notifications } from "@mantine/notifications";

export function showError(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  notifications.show({ id: message, color: "red", message, autoClose: 10_000 });
}

let lastNotice = "";

/** It takes the place of the notice before it. */
export function showNotice(message: string): void {
  notifications.hide(lastNotice);
  lastNotice = notifications.show({ message, autoClose: 5000 });
}

/** They stay until they are closed. */
export function showWarnings(title: string, warnings: string[]): void {
  const styles = { description: { whiteSpace: "pre-line", maxHeight: 160, overflowY: "auto" } } as const;
  notifications.show({ color: "orange", title, message: warnings.join("\n"), autoClose: false, styles });
}
