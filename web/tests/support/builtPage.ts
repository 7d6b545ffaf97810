import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { BrowserContext } from "@playwright/test";

/** Shows a front end that Vite built in place of the server's embedded one, under the server's own security policy. */
export async function showBuiltPage(context: BrowserContext, folder: string): Promise<void> {
  await context.route(
    ({ pathname }) => !pathname.includes("/nifi-api/"),
    async (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname.includes("/assets/")) return route.fulfill({ path: join(folder, "assets", basename(pathname)) });
      const policy = (await route.fetch()).headers()["content-security-policy"] ?? "";
      const page = await readFile(join(folder, "index.html"), "utf8");
      await route.fulfill({
        contentType: "text/html",
        headers: { "content-security-policy": policy },
        body: page.replaceAll("MILLRACE_NONCE", /'nonce-(\w+)'/.exec(policy)?.[1] ?? ""),
      });
    },
  );
}
