import { finish, press, showTab, topDialog } from "../forms/support";
import { DELIVER, delivered, listed, runChain, SHOUT } from "../provenance/support";
import { box } from "../support/canvas";
import { expect, logIn } from "../support/test";
import { addChannel, button, rows, test } from "./support";

test("an operator goes from an alert mail to the cause, mends it, and has the lost order delivered", async ({
  page,
  api,
  server,
  mailbox,
}) => {
  const addresses = { To: "ops@example.org", From: "mill@example.org", "SMTP Hostname": "127.0.0.1" };
  const properties = { ...addresses, "SMTP Port": mailbox.port, Encryption: "None" };
  const channels = [await addChannel(api, "EmailAlertChannel", "Operations", properties)];
  const rule = { name: "Errors", kind: "ERRORS", threshold: "1 day", digest: "1 sec", channels };
  await api.call("POST", "/alerts/rules", rule);
  const broken = { ...DELIVER, properties: { ...DELIVER.properties, "Create Missing Directories": "false" } };
  await runChain({ api, server }, [SHOUT, broken], { "order.txt": "tea" });

  await test.step("the mail leads to the bulletin", async () => {
    await expect.poll(mailbox.subjects).toEqual(["[Millrace] Errors: Deliver"]);
    await page.goto(/http\S+#\/bulletins\?id=\d+/.exec(await mailbox.latestText())?.[0] ?? "");
    await logIn(page);
    await expect(rows(page, "Bulletins")).toContainText(/ERROR.*Deliver.*out/);
  });

  await test.step("the bulletin leads to the event, and that to the lineage", async () => {
    await page.getByRole("link", { name: "FlowFile" }).click();
    await listed(page).filter({ hasText: "DROP" }).click();
    await showTab(page, "Attributes");
    await expect(topDialog(page)).toContainText("millrace.error");
    await topDialog(page).getByRole("link", { name: "Lineage" }).click();
    await expect(button(page, "CONTENT_MODIFIED at Shout")).toBeVisible();
  });
  const lineage = page.url();

  await test.step("the property is mended", async () => {
    await button(page, "DROP at Deliver").click();
    await topDialog(page).getByRole("link", { name: "Deliver", exact: true }).click();
    await box(page, "Deliver").dblclick();
    await page.getByRole("switch", { name: "Create Missing Directories" }).press("Space");
    await finish(page);
    expect(await delivered(server)).toEqual({});
  });

  await test.step("the replay is delivered", async () => {
    await page.goto(lineage);
    await button(page, "DROP at Deliver").click();
    await press(page, "Replay");
    await press(page, "Replay");
    await expect.poll(() => delivered(server)).toEqual({ "order.txt": "TEA" });
  });
  expect(await mailbox.subjects()).toHaveLength(1);
});
