import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { box, connectWith, dragIn, drawWire, figure, operate, status, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { EMPTY_RIGHT } from "./support";

async function configure(page: Page, name: string, properties: Record<string, string>, terminated: string[] = []) {
  await box(page, name).dblclick();
  const dialog = page.getByRole("dialog", { name });
  for (const [name, value] of Object.entries(properties))
    await dialog.getByRole("textbox", { name, exact: true }).fill(value);
  if (terminated.length > 0) await dialog.getByRole("tab", { name: "Relationships" }).click();
  for (const name of terminated) await dialog.getByRole("checkbox", { name: `Terminate ${name}` }).check();
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(dialog).toBeHidden();
}

test("a flow is built, run, edited while it runs, undone, and found again after a restart", async ({
  page,
  open,
  server,
  restart,
}) => {
  const [inbox, outbox] = [join(server.folder, "in"), join(server.folder, "out")];
  await mkdir(inbox);
  const names = ["GetFile", "ReplaceText", "PutFile"];

  async function expectDelivery(name: string, text: string): Promise<void> {
    await writeFile(join(server.folder, name), "hello world");
    await rename(join(server.folder, name), join(inbox, name));
    await expect.poll(() => readFile(join(outbox, name), "utf8").catch(() => undefined)).toBe(text);
  }

  await test.step("build it with the mouse", async () => {
    await open();
    await page.getByRole("button", { name: "Start with an empty flow" }).click();
    for (const [index, type] of names.entries()) await dragIn(page, type, { x: 600, y: 220 + index * 240 });
    await drawWire(page, "GetFile", box(page, "ReplaceText"));
    await drawWire(page, "ReplaceText", box(page, "PutFile"));
    await connectWith(page, "success");
    await configure(page, "GetFile", { "Input Directory": inbox, "Polling Interval": "100 ms" });
    await configure(page, "ReplaceText", { "Search Value": "world", "Replacement Value": "Millrace" }, ["failure"]);
    await configure(page, "PutFile", { Directory: outbox }, ["success", "failure"]);
    for (const name of names) await expect(status(box(page, name), "Stopped")).toBeVisible();
  });

  await test.step("start it, and see a file arrive", async () => {
    await page.mouse.click(EMPTY_RIGHT.x, EMPTY_RIGHT.y);
    await operate(page, "Start").click();
    await expectDelivery("first.txt", "hello Millrace");
    await expect(figure(box(page, "GetFile"), "Out")).toHaveText("1");
    await expect(figure(box(page, "PutFile"), "In")).toHaveText("1");
  });

  await test.step("edit it while it runs", async () => {
    await configure(page, "ReplaceText", { "Replacement Value": "again" });
    await expectDelivery("second.txt", "hello again");
    await expect(figure(box(page, "PutFile"), "In")).toHaveText("2");
  });

  await test.step("undo that", async () => {
    await page.keyboard.press("Control+z");
    await expect(page.getByRole("alert")).toContainText("Undone");
    await expectDelivery("third.txt", "hello Millrace");
    await expect(figure(box(page, "PutFile"), "In")).toHaveText("3");
  });

  await test.step("find it all again after a restart", async () => {
    await restart();
    await page.reload();
    for (const name of names) await expect(status(box(page, name), "Running")).toBeVisible();
    await expect(wire(page, "ReplaceText", "PutFile")).toContainText("success");
    await expectDelivery("fourth.txt", "hello Millrace");
  });
});
