import { choose, field, finish, press, topDialog } from "../forms/support";
import { choose as pick } from "../support/canvas";
import { expect } from "../support/test";
import { addChannel, addComplainer, button, rows, test } from "./support";

test("a mail channel and a rule are set up on the page, and an error arrives", async ({
  page,
  api,
  server,
  open,
  mailbox,
  allowConsoleError,
}) => {
  const orders = await addComplainer({ api, server }, "Orders");
  await open("/alerts");
  await expect(button(page, "New rule")).toBeDisabled();
  await button(page, "New channel").click();
  await pick(page, "Email");
  const properties = { To: "ops@example.org", From: "mill@example.org", "SMTP Hostname": "127.0.0.1" };
  for (const [name, value] of Object.entries({ ...properties, "SMTP Port": String(mailbox.port) })) {
    await field(page, name).fill(value);
  }
  await finish(page, "Apply and enable");
  await button(page, "Send a test").click();
  await expect(rows(page, "Channels")).toContainText(/Not delivered.*STARTTLS/);
  await button(page, "EmailAlertChannel").click();
  await choose(page, "Encryption", "None");
  await finish(page);
  await button(page, "Send a test").click();
  await expect(rows(page, "Channels")).toContainText("Delivered at");

  await button(page, "New rule").click();
  await press(page, "Choose…");
  await page.getByRole("combobox", { name: "What to watch" }).fill("Check ord");
  await page.getByRole("option", { name: "Check orders" }).first().click();
  allowConsoleError(/400/);
  await field(page, "Digest").fill("soon");
  await press(page, "Add");
  await expect(topDialog(page)).toContainText("'soon' is not a duration");
  await field(page, "Digest").fill("1 sec");
  await finish(page, "Add");
  await expect(rows(page, "Rules")).toContainText(/Errors in Orders \/ Check orders.*EmailAlertChannel.*OK/);

  await orders.send("<b>no customer");
  await expect
    .poll(mailbox.subjects)
    .toEqual(["[Millrace] Errors: Orders / Check orders", "[Millrace] A test of the channel EmailAlertChannel"]);
  await expect(rows(page, "Recent messages").first()).toContainText("EmailAlertChannel: Delivered");
  await rows(page, "Open alerts").getByRole("link", { name: "1 × <b>no customer" }).click();
  await expect(rows(page, "Bulletins")).toContainText("<b>no customer");
});

test("a muted rule sends nothing, and a message waits for a channel that is down", async ({
  page,
  api,
  server,
  open,
  webhook,
}) => {
  const orders = await addComplainer({ api, server }, "Orders");
  const channels = [await addChannel(api, "WebhookAlertChannel", "Slack", { URL: webhook.url, Format: "Slack" })];
  const rule = { name: "Failures", kind: "ERRORS", threshold: "1 day", digest: "0 secs", channels };
  await api.call("POST", "/alerts/rules", rule);
  await open("/alerts");
  await button(page, "Mute all").click();
  await page.getByRole("menuitem", { name: "For 1 hour" }).click();
  await expect(rows(page, "Rules")).toContainText("Muted until");
  await orders.send("no customer");
  await expect(rows(page, "Rules")).toContainText("1 alert");
  await expect(page.getByText("Nothing has been sent")).toBeVisible();

  webhook.status = 503;
  await button(page, "Mute").click();
  await page.getByRole("menuitem", { name: "Unmute" }).click();
  await expect(rows(page, "Recent messages")).toContainText(/Slack: Trying again at.*503/);
  webhook.status = 200;
  await button(page, "Failures").click();
  await field(page, "Over after").fill("1 sec");
  await finish(page);
  await expect
    .poll(() => webhook.bodies.map((body) => JSON.parse(body).text), { timeout: 120_000 })
    .toEqual(["Failures: Orders / Check orders", "Recovered: Failures: Orders / Check orders"]);

  await button(page, "Slack").click();
  await expect(topDialog(page)).toContainText("Authorization");
  expect(await page.content()).not.toContain("T0KEN");
  await finish(page, "Cancel");
  await page.getByRole("switch", { name: "Enable Slack" }).press("Space");
  await button(page, "Delete Slack").click();
  await finish(page, "Delete");
  await expect(rows(page, "Rules")).toContainText("channels is not in the flow");
  await button(page, "Delete Failures").click();
  await finish(page, "Delete");
  await expect(page.getByText("No rules yet")).toBeVisible();
});

test("every kind of rule can be added as it is offered", async ({ page, api, open, webhook }) => {
  await addChannel(api, "WebhookAlertChannel", "Hook", { URL: webhook.url });
  await open("/alerts");
  const kinds = ["Queue level", "Predicted back", "Oldest FlowFile", "Silence", "Disk", "Certificate", "Heartbeat"];
  for (const kind of kinds) {
    await button(page, "New rule").click();
    await choose(page, "Kind", new RegExp(`^${kind}`));
    await page.getByRole("checkbox", { name: "Hook" }).check();
    await finish(page, "Add");
  }
  await expect(rows(page, "Rules")).toContainText(kinds);
  await expect.poll(() => webhook.bodies.map((body) => JSON.parse(body).kind)).toContain("HEARTBEAT");
});
