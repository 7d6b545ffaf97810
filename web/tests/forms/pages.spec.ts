import type { Schema } from "../../src/api/client";
import { expect, test } from "../support/test";
import { field, finish, press } from "./support";

test("an API token is shown once, and works until it is revoked", async ({ page, open, server }) => {
  await open("/tokens");
  await page.getByRole("button", { name: "New token" }).click();
  await field(page, "Name").fill("Deploy script");
  await press(page, "Create");
  await expect(page.getByRole("dialog", { name: "Your new token" })).toBeVisible();
  const token = await field(page, "Token").inputValue();
  await finish(page, "Done");
  await expect(page.getByRole("row", { name: /Deploy script/ })).toBeVisible();
  await expect(page.locator("body")).not.toContainText(token);

  const headers = { Authorization: `Bearer ${token}` };
  const status = async () => (await fetch(`${server.url}/nifi-api/process-groups/root`, { headers })).status;
  expect(await status()).toBe(200);
  await page.getByRole("button", { name: "Revoke Deploy script" }).click();
  await press(page, "Revoke");
  await expect(page.getByText("No tokens yet")).toBeVisible();
  expect(await status()).toBe(401);
});

test("the counters page says when nothing has been counted", async ({ page, open }) => {
  await open("/counters");
  await expect(page.getByText("Nothing has been counted yet")).toBeVisible();
});

test("a counter shows, and is reset after asking", async ({ page, open }) => {
  // No type of processor keeps a counter yet, so the server's answers are stood in for.
  const counter: Schema<"CounterDTO"> = { id: "c", name: "Orders", context: "Count", value: "1,234", valueCount: 1234 };
  await page.route("**/nifi-api/counters", (route) =>
    route.fulfill({ json: { counters: { aggregateSnapshot: { counters: [counter] } } } }),
  );
  await page.route("**/nifi-api/counters/c", (route) =>
    route.fulfill({ json: { counter: Object.assign(counter, { value: "0", valueCount: 0 }) } }),
  );
  await open("/counters");
  const cells = page.getByRole("row", { name: /Orders/ }).getByRole("cell");
  await expect(cells).toHaveText(["Orders", "Count", "1,234", ""]);
  await page.getByRole("button", { name: "Reset Orders" }).click();
  await finish(page, "Reset");
  await expect(cells.nth(2)).toHaveText("0");
});
