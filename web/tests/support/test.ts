import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { Api } from "./api";
import { showBuiltPage } from "./builtPage";
import { password, Server } from "./server";

export { expect };

interface Fixtures {
  /** Environment variables for the server, given with `test.use`. */
  serverSettings: NodeJS.ProcessEnv;
  /** A fresh server. `server.folder` is its working folder, and is free for a test's files. */
  server: Server;
  api: Api;
  /** Opens a route such as `/groups/root`, and logs in the first time. */
  open: (route?: string) => Promise<void>;
  /** Kills the server and starts it again on the same data. */
  restart: () => Promise<void>;
  /** Any other error on a page's console fails the test. Chromium logs one for every refused request. */
  allowConsoleError: (pattern: RegExp) => void;
}

export async function logIn(page: Page): Promise<void> {
  await page.getByLabel("User name").fill("admin");
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Log in" }).click();
  await expect(page.getByRole("banner")).toBeVisible();
}

export const test = base.extend<Fixtures>({
  context: async ({ context }, use) => {
    if (process.env.MILLRACE_WEB_DIR) await showBuiltPage(context, process.env.MILLRACE_WEB_DIR);
    await use(context);
  },

  serverSettings: [{}, { option: true }],

  server: async ({ serverSettings }, use) => {
    const server = new Server(await mkdtemp(join(tmpdir(), "millrace-web-")), serverSettings);
    await server.start();
    await use(server);
    await server.stop();
    await rm(server.folder, { recursive: true });
  },

  api: async ({ server }, use) => {
    const api = new Api(server.url);
    await api.logIn();
    await use(api);
  },

  allowConsoleError: [
    // Naming the server makes it outlive this check.
    async ({ context, server: _server }, use) => {
      const allowed: RegExp[] = [];
      const errors: string[] = [];
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
      await use((pattern) => allowed.push(pattern));
      expect(errors.filter((error) => !allowed.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],

  open: async ({ page, server }, use) => {
    await use(async (route = "/groups/root") => {
      const isFirstVisit = page.url() === "about:blank";
      await page.goto(`${server.url}/#${route}`);
      if (isFirstVisit) await logIn(page);
    });
  },

  restart: async ({ server, api, allowConsoleError }, use) => {
    await use(async () => {
      allowConsoleError(/net::ERR_/);
      await server.stop();
      await server.start();
      await api.logIn();
    });
  },
});
