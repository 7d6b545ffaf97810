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

test("a counter shows, and is reset after asking", async ({ page, api, open }) => {
  const source = await api.addProcessor("GenerateFlowFile", { properties: { "Batch Size": "617" } });
  const count = await api.addProcessor("UpdateCounter", {
    name: "Count",
    properties: { "Counter Name": "Orders", Delta: "2" },
    config: { autoTerminatedRelationships: ["success"] },
  });
  await api.connect(source, count);
  await open("/counters");
  await api.setRunStatus(count.id, "RUNNING");
  await api.setRunStatus(source.id, "RUN_ONCE");
  const own = page.getByRole("row", { name: count.id });
  await expect(own.getByRole("cell")).toHaveText(["Orders", `Count (${count.id})`, "1,234", ""]);
  await own.getByRole("button", { name: "Reset Orders" }).click();
  await finish(page, "Reset");
  await expect(own.getByRole("cell").nth(2)).toHaveText("0");
});
