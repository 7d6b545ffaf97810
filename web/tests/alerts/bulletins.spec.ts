import { box, fromMenu } from "../support/canvas";
import { expect } from "../support/test";
import { addComplainer, button, rows, test } from "./support";

test("repeats are counted, and an error stays on the canvas over a restart until it is acknowledged", async ({
  page,
  api,
  server,
  open,
  restart,
}) => {
  const orders = await addComplainer({ api, server }, "Orders");
  await open();
  await orders.send("row 1 is bad", "row 2 is bad", "row 3 is bad");
  const mark = box(page, "Orders").getByRole("img", { name: "Bulletins" });
  await expect(async () => {
    await page.mouse.move(0, 0);
    await mark.hover();
    await expect(page.getByRole("tooltip")).toContainText("Check orders · 3 times", { timeout: 1000 });
  }).toPass();
  await restart();
  await page.reload();
  await expect(mark).toBeVisible();

  await fromMenu(page, box(page, "Orders"), "View bulletins");
  await button(page, "Show 3 examples").click();
  await expect(page.getByRole("link", { name: "FlowFile" })).toHaveCount(3);
  await button(page, "Acknowledge").click();
  await expect(page.getByText("No bulletin matches")).toBeVisible();
  await page.getByText("Acknowledged", { exact: true }).click();
  await expect(rows(page, "Bulletins")).toContainText("Acknowledged by admin");
  await page.getByRole("link", { name: "Check orders" }).click();
  await expect(box(page, "Check orders")).toBeVisible();
  await expect(page.getByRole("img", { name: "Bulletins" })).toHaveCount(0);
});

test("the board is live, is filtered, and stands still while it is paused", async ({ page, api, server, open }) => {
  const orders = await addComplainer({ api, server }, "Orders");
  const stock = await addComplainer({ api, server }, "Stock level", "warn");
  await open("/bulletins");
  await expect(page.getByText("All is quiet")).toBeVisible();
  await orders.send("<b>no customer");
  await expect(rows(page, "Bulletins")).toContainText("<b>no customer");
  await stock.send("running low");
  await expect(rows(page, "Bulletins")).toHaveText([/running low/, /no customer/]);

  const filters = { "Message or FlowFile uuid": "CUSTOMER", Name: "k ord", Id: orders.id, Group: "orders" };
  for (const [label, text] of Object.entries(filters)) {
    await page.getByLabel(label, { exact: true }).pressSequentially(text.slice(0, 8));
    await expect(rows(page, "Bulletins")).toHaveText([/no customer/]);
    await page.getByLabel(label, { exact: true }).clear();
    await expect(rows(page, "Bulletins")).toHaveCount(2);
  }

  await button(page, "Pause").click();
  await orders.send("unseen");
  await expect(page.getByRole("link", { name: "Bulletins 3" })).toBeVisible();
  await expect(rows(page, "Bulletins")).toHaveCount(2);
  await button(page, "Acknowledge all").click();
  await expect(rows(page, "Bulletins")).toHaveText([/unseen/]);
  await button(page, "Resume").click();
  await stock.send("ran out");
  await expect(rows(page, "Bulletins")).toHaveText([/ran out/, /unseen/]);
  await page.getByRole("combobox", { name: "Level" }).click();
  await page.getByRole("option", { name: "Errors", exact: true }).click();
  await expect(rows(page, "Bulletins")).toHaveText([/unseen/]);
});
