import { once } from "node:events";
import { mkdir } from "node:fs/promises";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { box } from "../support/canvas";
import { password, Server } from "../support/server";
import { expect, logIn, test } from "../support/test";
import { addPair } from "./support";

async function fromAccountMenu(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitem", { name }).click();
}

test("a first start serves HTTPS, and its printed password opens the first screen", async ({ page, server }) => {
  const fresh = new Server(join(server.folder, "fresh"));
  await mkdir(fresh.folder);
  await fresh.start({ MILLRACE_HTTP: undefined, MILLRACE_ADMIN_PASSWORD: undefined });
  try {
    expect(fresh.url).toMatch(/^https:/);
    const printed = () => /with the password (\S+)\n/.exec(fresh.output)?.[1] ?? "";
    await expect.poll(printed).not.toBe("");
    await page.goto(fresh.url);
    await page.getByLabel("Password", { exact: true }).fill(printed());
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Sort orders" }).click();
    await expect(page.getByRole("img", { name: "3 stopped" })).toBeVisible();
  } finally {
    await page.close();
    await fresh.stop();
  }
});

test("a wrong password is refused, and logging out lasts", async ({ page, server, allowConsoleError }) => {
  allowConsoleError(/400.*access\/token/);
  await page.goto(server.url);
  await page.getByLabel("Password", { exact: true }).fill("not the password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/password/i);
  await logIn(page);
  await fromAccountMenu(page, "Log out");
  await expect(page.getByRole("button", { name: "Log in" })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("button", { name: "Log in" })).toBeVisible();
});

test("a session that has ended leads to the login", async ({ page, open, context, allowConsoleError }) => {
  allowConsoleError(/401/);
  await open();
  await context.clearCookies();
  await page.reload();
  await logIn(page);
  await expect(page.getByRole("region", { name: "Welcome" })).toBeVisible();
});

test("the password is changed", async ({ page, open, server, allowConsoleError }) => {
  allowConsoleError(/401/);
  await server.stop();
  await server.start({ MILLRACE_ADMIN_PASSWORD: undefined });
  await open();
  await fromAccountMenu(page, "Change password");
  await page.getByLabel("Current password").fill(password);
  await page.getByLabel("New password").fill("another long password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("changed");
  const form = { username: "admin", password: "another long password" };
  const answer = await fetch(`${server.url}/nifi-api/access/token`, {
    method: "POST",
    body: new URLSearchParams(form),
  });
  expect(answer.status).toBe(201);
});

test("the page works behind a proxy's path prefix", async ({ page, server, api }) => {
  await addPair(api);
  const proxy = createServer((asked, answer) => {
    const { url = "", method, headers } = asked;
    if (!url.startsWith("/tools/flows/")) return void answer.writeHead(404).end();
    const passed = request(server.url + url.slice("/tools/flows".length), { method, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    asked.pipe(passed.on("error", () => answer.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const publicUrl = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/tools/flows/`;
  await server.stop();
  await server.start({ MILLRACE_PUBLIC_URL: publicUrl });

  await page.goto(publicUrl);
  await logIn(page);
  await expect(page.getByRole("img", { name: "2 stopped" })).toBeVisible();
  await box(page, "Log").dblclick();
  await expect(page.getByRole("dialog", { name: "Log" })).toBeVisible();
  await page.close();
  proxy.close().closeAllConnections();
});
