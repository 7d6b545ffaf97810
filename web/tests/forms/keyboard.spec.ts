import type { Locator, Page } from "@playwright/test";
import { expect, test } from "../support/test";
import { dialogRoute, dropDown, field, processor, queued, queueFiles, topDialog } from "./support";

const MOST_STOPS = 60;

async function tabTo(page: Page, target: Locator): Promise<void> {
  await target.waitFor({ state: "attached" });
  for (let stop = 0; stop < MOST_STOPS; stop++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
}

const button = (page: Page, name: string) => topDialog(page).getByRole("button", { name, exact: true });

test("a form is filled in and applied without the mouse", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("PutFile");
  await open(dialogRoute("processor", id));
  await expect(page.getByRole("tab", { name: "Properties" })).toBeFocused();
  await tabTo(page, field(page, "Directory"));
  await page.keyboard.type("out");
  await tabTo(page, dropDown(page, "Conflict Resolution Strategy"));
  await keys(page, "ArrowDown", "Escape", "ArrowDown", "ArrowUp", "Enter");
  await tabTo(page, page.getByRole("switch", { name: "Create Missing Directories" }));
  await keys(page, "Space");
  await tabTo(page, button(page, "Options of Create Missing Directories"));
  await keys(page, "Enter");
  await expect(page.getByRole("menu")).toBeVisible();
  await keys(page, "Escape");
  await expect(page.getByRole("menu")).toBeHidden();
  await tabTo(page, page.getByRole("button", { name: /problems/ }));
  await keys(page, "Enter");
  await expect(page.getByRole("listitem").last()).toContainText("neither connected");
  await expect(topDialog(page)).toBeFocused();
  await keys(page, "Escape");
  await expect(page.getByRole("dialog")).toHaveCount(1);
  await tabTo(page, page.getByRole("tab", { name: "Properties" }));
  await keys(page, "ArrowRight");
  await tabTo(page, page.getByLabel("Terminate success"));
  await keys(page, "Space", "Control+Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  expect((await processor(api, id)).config).toMatchObject({
    autoTerminatedRelationships: ["success"],
    properties: { Directory: "out", "Conflict Resolution Strategy": "ignore", "Create Missing Directories": "false" },
  });
});

test("a queue is browsed, and a FlowFile dropped, without the mouse", async ({ page, api, open, server }) => {
  const id = await queueFiles({ api, server }, await api.addProcessor("LogAttribute"), { "a.txt": "A", "b.txt": "A" });
  await open(dialogRoute("queue", id));
  await expect(topDialog(page).getByRole("option")).toHaveCount(2);
  await keys(page, "ArrowDown");
  await tabTo(page, page.getByRole("radio", { name: "Text" }));
  await keys(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  await expect(field(page, "Content")).toContainText("41");
  await tabTo(page, field(page, "Content"));
  await keys(page, "Control+f");
  await expect(field(page, "Find")).toBeFocused();
  await keys(page, "Escape");
  await expect(field(page, "Content")).toBeFocused();
  await tabTo(page, button(page, "Drop"));
  await keys(page, "Enter");
  await expect(topDialog(page)).toContainText("Undo cannot bring it back");
  await tabTo(page, button(page, "Drop"));
  await keys(page, "Enter");
  await expect(page.getByRole("option")).toHaveCount(1);
  await expect(page.getByRole("listbox", { name: "FlowFiles" })).toBeFocused();
  await keys(page, "Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await queued(api, id)).toBe(1);
});
