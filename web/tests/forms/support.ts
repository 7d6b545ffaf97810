import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { Schema } from "../../src/api/client";
import type { Api } from "../support/api";
import type { Server } from "../support/server";
import { expect } from "../support/test";

export const dialogRoute = (...parts: string[]) => `/groups/root?dialog=${parts.join("~")}`;

export const topDialog = (page: Page) => page.getByRole("dialog").last();

export const field = (page: Page, name: string) => topDialog(page).getByRole("textbox", { name, exact: true });

/** A line of a form, with its help and its problems. */
export const row = (page: Page, name: string) => topDialog(page).getByRole("group", { name, exact: true });

export const press = (page: Page, name: string) => topDialog(page).getByRole("button", { name, exact: true }).click();

export const showTab = (page: Page, name: string | RegExp) => topDialog(page).getByRole("tab", { name }).click();

export const dropDown = (page: Page, name: string) => topDialog(page).getByRole("combobox", { name, exact: true });

export async function choose(page: Page, name: string, option: string | RegExp): Promise<void> {
  await dropDown(page, name).click();
  await page.getByRole("option", { name: option }).first().click();
}

/** Presses a button that closes the last dialog, and waits until it has. */
export async function finish(page: Page, name = "Apply"): Promise<void> {
  await press(page, name);
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

export async function addNamed(page: Page, noun: string, name: string, value: string): Promise<void> {
  await field(page, `Name of the new ${noun}`).fill(name);
  await page.keyboard.press("Enter");
  await expect(field(page, name)).toBeFocused();
  await page.keyboard.type(value);
}

export async function upload(page: Page, opener: Locator, name: string, content: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export const processor = async (api: Api, id: string) =>
  (await api.get<Schema<"ProcessorEntity">>(`/processors/${id}`)).component;

export const connection = async (api: Api, id: string) =>
  (await api.get<Schema<"ConnectionEntity">>(`/connections/${id}`)).component;

export const queued = async (api: Api, id: string) =>
  (await api.get<{ queueSize: { objectCount: number } }>(`/flowfile-queues/${id}/flowfiles?limit=1`)).queueSize
    .objectCount;

/** Makes a parameter context, and gives it to the root group. */
export async function addContext(api: Api, name: string, parameters: Record<string, string>): Promise<string> {
  const list = Object.entries(parameters).map(([name, value]) => ({ parameter: { name, value, sensitive: false } }));
  const { id } = await api.call<{ id: string }>("POST", "/parameter-contexts", {
    revision: { version: 0 },
    component: { name, parameters: list },
  });
  const root = await api.get<Schema<"ProcessGroupEntity">>("/process-groups/root");
  const component = { id: root.id, parameterContext: { id } };
  await api.call("PUT", `/process-groups/${root.id}`, { revision: root.revision, component });
  return id;
}

/** Leaves these files in the queue before a processor, and gives the queue's id. */
export async function queueFiles(
  { api, server }: { api: Api; server: Server },
  destination: Schema<"ProcessorEntity">,
  files: Record<string, string | Buffer>,
): Promise<string> {
  const folder = join(server.folder, "in");
  await mkdir(folder);
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  const source = await api.addProcessor("GetFile", { properties: { "Input Directory": folder }, y: -300 });
  const { id } = await api.connect(source, destination);
  await api.setRunStatus(source.id, "RUNNING");
  await expect.poll(() => queued(api, id)).toBe(Object.keys(files).length);
  return id;
}

/** Types, and gives a suggestion. It asks anew until the server has sent the names that are suggested. */
export async function suggestion(page: Page, typed: string, name: RegExp): Promise<Locator> {
  const option = page.getByRole("option", { name });
  await page.keyboard.type(typed);
  await expect(async () => {
    if (!(await option.isVisible())) await page.keyboard.press("Control+Space");
    await expect(option).toBeVisible({ timeout: 2000 });
  }).toPass();
  return option;
}

/** A host on a free loopback port, which counts its callers and keeps what they send. */
export async function listen() {
  const heard = { calls: 0, data: "" };
  const host = createServer((socket) => {
    socket.on("data", (chunk) => {
      heard.data += chunk;
    });
    socket.on("close", () => heard.calls++);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const close = async () => void (host.listening && (await once(host.close(), "close")));
  return { port: (host.address() as AddressInfo).port, heard, close, [Symbol.asyncDispose]: close };
}
