import { notifications } from "@mantine/notifications";

export function showError(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  notifications.show({ id: message, color: "red", message, autoClose: 10_000 });
}

export function showNotice(message: string): void {
  notifications.show({ id: message, message, autoClose: 3000 });
}

/** They stay until they are closed. */
export function showWarnings(title: string, warnings: string[]): void {
  const styles = { description: { whiteSpace: "pre-line", maxHeight: 160, overflowY: "auto" } } as const;
  notifications.show({ color: "orange", title, message: warnings.join("\n"), autoClose: false, styles });
}
