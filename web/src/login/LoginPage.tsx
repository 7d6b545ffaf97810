import { Alert, Button, Center, Code, Paper, PasswordInput, Stack, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, sentAs } from "../api/client";
import { Logo } from "../theme/Logo";
import { useSession } from "./session";

export function LoginPage() {
  const [username, setUsername] = useState("admin");
  const [password, setPassword] = useState("");
  const logIn = useMutation({
    mutationFn() {
      const body = { username, password };
      return api.POST("/access/token", { body, ...sentAs(new URLSearchParams(body)), parseAs: "text" });
    },
    onSuccess: () => useSession.setState({ user: username }),
    meta: { showsError: true },
  });
  return (
    <Center component="main" h="100%" bg="var(--surface-sunken)">
      <Stack align="center" gap="xl" pb={60}>
        <Logo size={44} />
        <Paper withBorder shadow="sm" p="xl" w={380} radius="lg">
          <form
            onSubmit={(event) => {
              event.preventDefault();
              logIn.mutate();
            }}
          >
            <Stack>
              <TextInput
                label="User name"
                autoComplete="username"
                value={username}
                onChange={(event) => setUsername(event.target.value)}
              />
              <PasswordInput
                label="Password"
                autoComplete="current-password"
                autoFocus
                value={password}
                onChange={(event) => setPassword(event.target.value)}
              />
              {logIn.error && <Alert color="red">{logIn.error.message}</Alert>}
              <Button type="submit" mt="xs" loading={logIn.isPending}>
                Log in
              </Button>
            </Stack>
          </form>
        </Paper>
        <Text size="sm" c="dimmed">
          <Code color="var(--line)">millrace serve</Code> prints the password at its first start.
        </Text>
      </Stack>
    </Center>
  );
}
