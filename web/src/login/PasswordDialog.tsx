import { PasswordInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { DialogFrame } from "../dialogs/DialogFrame";
import { showNotice } from "../shell/notify";

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [currentPassword, setCurrentPassword] = useState("");
  const [newPassword, setNewPassword] = useState("");
  const change = useMutation({
    mutationFn: () => api.PUT("/access/password", { body: { currentPassword, newPassword } }),
    onSuccess() {
      showNotice("The password is changed.");
      onClose();
    },
    meta: { showsError: true },
  });
  return (
    <DialogFrame
      title="Change password"
      width={420}
      submit={{ label: "Change", run: change.mutate, pending: change.isPending, error: change.error }}
      onClose={() => onClose()}
    >
      <PasswordInput
        label="Current password"
        autoComplete="current-password"
        data-autofocus
        value={currentPassword}
        onChange={(event) => setCurrentPassword(event.target.value)}
      />
      <PasswordInput
        label="New password"
        description="At least 12 characters."
        autoComplete="new-password"
        value={newPassword}
        onChange={(event) => setNewPassword(event.target.value)}
      />
    </DialogFrame>
  );
}
