import { openDialog } from "./navigation";

export function useOpenDialog(): typeof openDialog {
  return openDialog;
}
