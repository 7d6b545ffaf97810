import { notifications } from "@mantine/notifications";

export function showError(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  notifications.show({ id: message, color: "red", message, autoClose: 10_000 });
}

export function showNotice(message: string): void {
  notifications.show({ id: message, message, autoClose: 3000 });
}
