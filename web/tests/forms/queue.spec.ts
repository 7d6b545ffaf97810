import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "../support/test";
import { choose, dialogRoute, field, press, queued, queueFiles, showTab, topDialog } from "./support";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const listed = (page: Page) => page.getByRole("listbox", { name: "FlowFiles" }).getByRole("option");

async function select(page: Page, filename: string): Promise<void> {
  await listed(page).filter({ hasText: filename }).click();
  await expect(page.getByRole("region", { name: "FlowFile" })).toContainText(filename);
}

test("a deep queue scrolls to its end, filters and empties", async ({ page, api, open, server }) => {
  const split = await api.addProcessor("SplitText", {
    properties: { "Line Split Count": "1" },
    config: { autoTerminatedRelationships: ["original", "failure"] },
  });
  const { id } = await api.connect(split, await api.addProcessor("LogAttribute", { y: 300 }), ["splits"]);
  await queueFiles({ api, server }, split, {
    "lines.txt": Array.from({ length: 1234 }, (_, n) => `line ${n + 1}`).join("\n"),
  });
  await api.setRunStatus(split.id, "RUNNING");
  await expect.poll(() => queued(api, id)).toBe(1234);

  await open(dialogRoute("queue", id));
  await expect(topDialog(page)).toContainText("1,234 FlowFiles");
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(field(page, "Content")).toHaveText("line 1234", { timeout: 2000 });
  }).toPass();
  expect(await listed(page).count()).toBeLessThan(100);
  await page.keyboard.press("ArrowUp");
  await expect(field(page, "Content")).toHaveText("line 1233");
  await page.reload();
  await expect(field(page, "Content")).toHaveText("line 1233");

  await field(page, "Attribute").fill("fragment.index");
  await field(page, "Contains").fill("777");
  await expect(listed(page)).toHaveCount(1);
  await listed(page).click();
  await showTab(page, /Attributes/);
  await expect(page.getByRole("table", { name: "Attributes" })).toContainText("fragment.index777");

  await press(page, "Empty the queue");
  await press(page, "Empty");
  await expect(topDialog(page)).toContainText("The queue is empty");
  expect(await queued(api, id)).toBe(0);
});

test("content shows exactly, in the view that suits it", async ({ page, api, open, server }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  const id = await queueFiles({ api, server }, await api.addProcessor("LogAttribute"), {
    "ids.json": '{"id":9007199254740993,"2":1.10,"1":[],"id":"a, \\"b\\""}',
    "order.xml": '<order><item n="1">tea</item></order>',
    "people.csv": `name,note\nAda,"one, two"\nBob,${markup}\n`,
    "dot.png": Buffer.from(PIXEL, "base64"),
    "raw.bin": Buffer.from([0, 255, 65]),
    "huge.txt": `${"0123456789abcde\n".repeat(2 << 16)}the end`,
    [`${markup}.html`]: markup,
  });
  await open(dialogRoute("queue", id));
  const content = field(page, "Content");
  const lines = content.locator(".cm-line");

  await select(page, "ids.json");
  await expect(lines).toHaveText(["{", '"id": 9007199254740993,', '"2": 1.10,', '"1": [],', '"id": "a, \\"b\\""', "}"]);
  await select(page, "order.xml");
  await expect(lines).toHaveText(["<order>", '<item n="1">tea</item>', "</order>"]);
  await select(page, "people.csv");
  await expect(page.getByRole("columnheader")).toHaveText(["name", "note"]);
  await expect(page.getByRole("cell")).toHaveText(["Ada", "one, two", "Bob", markup]);
  await select(page, "dot.png");
  await expect(page.getByRole("img", { name: "Content" })).toHaveJSProperty("naturalWidth", 1);
  await select(page, markup);
  await expect(content).toHaveText(markup);
  await select(page, "huge.txt");
  await press(page, "Part 3");
  await expect(content).toHaveText("the end");
  await topDialog(page).getByText("Hex", { exact: true }).click();
  await expect(content).toContainText("00200000 74 68 65");
  await select(page, "raw.bin");
  await expect(content).toHaveText("00000000 00 ff 41 ..A");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("raw.bin");
  expect([...(await readFile(await download.path()))]).toEqual([0, 255, 65]);
});

test("single FlowFiles are dropped, moved and edited", async ({ page, api, open, server }) => {
  const log = await api.addProcessor("LogAttribute");
  const other = await api.connect(log, await api.addProcessor("PutFile", { y: 300 }));
  const id = await queueFiles({ api, server }, log, { "drop.txt": "a", "move.txt": "b", "edit.txt": "one\r\ntwo" });
  await open(dialogRoute("queue", id));

  await select(page, "drop.txt");
  await press(page, "Drop");
  await press(page, "Drop");
  await expect(listed(page)).toHaveCount(2);

  await select(page, "move.txt");
  await press(page, "Move");
  await choose(page, "To the queue", "LogAttribute → PutFile");
  await press(page, "Move");
  await expect(listed(page)).toHaveCount(1);
  expect(await queued(api, other.id)).toBe(1);

  await select(page, "edit.txt");
  await press(page, "Edit and retry");
  await field(page, "Value of filename").fill("edited.txt");
  await field(page, "Content").press("Control+End");
  await page.keyboard.type("!");
  await press(page, "Remove path");
  await press(page, "Retry");
  await select(page, "edited.txt");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(await readFile(await download.path(), "utf8")).toBe("one\r\ntwo!");
});

test("typing over all of a long text replaces all of it", async ({ page, api, open, server }) => {
  const id = await queueFiles({ api, server }, await api.addProcessor("LogAttribute"), { a: "line\n".repeat(5000) });
  await open(dialogRoute("queue", id));
  await listed(page).click();
  await press(page, "Edit and retry");
  await expect(field(page, "Value of filename")).toBeAttached();
  await field(page, "Content").press("Control+a");
  await page.keyboard.type("new");
  await press(page, "Retry");
  await expect(listed(page)).toContainText("3 B");
});

test("a held FlowFile shows its reason, and goes on once it is mended", async ({ page, api, open, server }) => {
  const update = await api.addProcessor("UpdateAttribute", {
    name: "Read the id",
    properties: { id: "${json:jsonPath('$.id')}" },
  });
  const onward = await api.connect(update, await api.addProcessor("LogAttribute", { y: 300 }));
  await queueFiles({ api, server }, update, { "first.txt": "a", "second.txt": "b" });
  await api.setRunStatus(update.id, "RUNNING");
  await expect.poll(() => queued(api, "holding")).toBe(2);

  await open(dialogRoute("queue", "holding"));
  await select(page, "first.txt");
  await expect(topDialog(page).getByRole("alert")).toContainText(/Read the id.*jsonPath/);
  await press(page, "Edit and retry");
  await press(page, "Add attribute");
  await topDialog(page).getByLabel("Name of attribute").last().fill("json");
  await field(page, "Value of json").fill('{"id": 7}');
  await press(page, "Retry");
  await expect.poll(() => queued(api, onward.id)).toBe(1);
  await expect(listed(page)).toHaveCount(1);

  await api.setRunStatus(update.id, "STOPPED");
  await press(page, "Retry all");
  await expect(topDialog(page)).toContainText("The queue is empty");
});
