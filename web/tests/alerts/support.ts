import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Api } from "../support/api";
import type { Server } from "../support/server";
import { test as base, expect } from "../support/test";

interface Mailbox {
  port: number;
  /** The newest first. */
  subjects: () => Promise<string[]>;
  latestText: () => Promise<string>;
}

interface Webhook {
  url: string;
  /** What it answers with. */
  status: number;
  bodies: string[];
}

async function listen(server = createServer()) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: (server.address() as AddressInfo).port };
}

export const test = base.extend<{ mailbox: Mailbox; webhook: Webhook }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  mailbox: async ({}, use) => {
    const [smtp, web] = await Promise.all([listen(), listen()]);
    await Promise.all([smtp, web].map(({ server }) => once(server.close(), "close")));
    const addresses = ["--smtp", `127.0.0.1:${smtp.port}`, "--listen", `127.0.0.1:${web.port}`];
    const mailpit = spawn("mailpit", ["--disable-version-check", "--smtp-disable-rdns", "--quiet", ...addresses]);
    await once(mailpit, "spawn");
    const ask = async (path: string) => (await fetch(`http://127.0.0.1:${web.port}/api/v1/${path}`)).json();
    const subjects = async () => (await ask("messages")).messages.map((mail: { Subject: string }) => mail.Subject);
    await expect(subjects).toPass();
    await use({ port: smtp.port, subjects, latestText: async () => (await ask("message/latest")).Text });
    if (mailpit.kill()) await once(mailpit, "exit");
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  webhook: async ({}, use) => {
    const webhook: Webhook = { url: "", status: 200, bodies: [] };
    const { server, port } = await listen(
      createServer(async (request, response) => {
        const body = Buffer.concat(await Array.fromAsync<Buffer>(request)).toString();
        if (webhook.status === 200) webhook.bodies.push(body);
        response.writeHead(webhook.status).end();
      }),
    );
    webhook.url = `http://127.0.0.1:${port}/hooks/T0KEN`;
    await use(webhook);
    server.close();
  },
});

export const rows = (page: Page, table: string) => page.getByRole("table", { name: table }).locator("tbody tr");

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export async function addChannel(api: Api, type: string, name: string, properties: object): Promise<string> {
  const request = { revision: { version: 0 }, component: { type, name, properties } };
  const { id, revision } = await api.call<{ id: string; revision: object }>(
    "POST",
    "/controller/controller-services",
    request,
  );
  await api.call("PUT", `/controller-services/${id}/run-status`, { revision, state: "ENABLED" });
  return id;
}

/** Adds a group in which each file that is given to `send` fails, with its name as the message. */
export async function addComplainer({ api, server }: { api: Api; server: Server }, name: string, level = "error") {
  const folder = join(server.folder, name);
  await mkdir(folder);
  const { id: groupId } = await api.add("process-groups", { name, position: { x: name.length * 100, y: 0 } });
  const read = await api.addProcessor("GetFile", {
    groupId,
    properties: { "Input Directory": folder, "Polling Interval": "0 sec" },
  });
  const complain = await api.addProcessor("LogMessage", {
    name: `Check ${name.toLowerCase()}`,
    groupId,
    y: 240,
    properties: { "Log Level": level, "Log Message": "${filename}" },
    config: { autoTerminatedRelationships: ["success"] },
  });
  await api.connect(read, complain);
  await api.call("PUT", `/flow/process-groups/${groupId}`, { state: "RUNNING" });
  const send = async (...messages: string[]) => {
    for (const message of messages) {
      await writeFile(join(folder, ".new"), "");
      await rename(join(folder, ".new"), join(folder, message));
    }
  };
  return { id: complain.id, send };
}
