import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Locator, Page } from "@playwright/test";
import { dialogRoute, field, finish, press, topDialog } from "../forms/support";
import { binary } from "../support/server";
import { expect, test } from "../support/test";
import {
  awaitEvents,
  button,
  DELIVER,
  DISCARD,
  delivered,
  LABEL,
  lines,
  listed,
  runChain,
  SHOUT,
  SPLIT,
} from "./support";

const region = (page: Page, name: string) => topDialog(page).getByRole("region", { name, exact: true });
const changed = (page: Page, side: string) => field(page, side).locator(".cm-changedText");

async function download(page: Page, opener: Locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), opener.click()]);
  return file;
}

test("an event opens by keyboard, and shows what it modified as text", async ({ page, api, open, server }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  const label = { ...LABEL, name: markup, properties: { ...LABEL.properties, Authorization: "Bearer hunter2" } };
  await runChain({ api, server }, [label], { [`a.${markup}`]: "tea" });
  await awaitEvents(api, { EventType: "DROP" });
  await open("/provenance");
  await expect(listed(page)).toHaveCount(3);
  const list = page.getByRole("listbox", { name: "Events" });
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await list.press(key);
  await expect(topDialog(page)).toHaveAccessibleName(`a.${markup}`);
  await expect(topDialog(page)).toContainText(`ATTRIBUTES_MODIFIEDat ${markup}`);
  await expect(page.getByRole("tab", { name: "Details" })).toBeFocused();
  await page.keyboard.press("ArrowRight");
  const attributes = page.getByRole("table", { name: "Attributes" });
  await expect(attributes).toContainText("absolute.path");
  await page.getByRole("switch", { name: "Only modified" }).press("Space");
  await expect(attributes.getByRole("rowheader")).toHaveText(["Authorization", "kind", "path"]);
  await expect(attributes.getByRole("insertion")).toHaveText([/^\*+$/, markup, "labelled/"]);
  await expect(attributes.getByRole("deletion")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(list).toBeFocused();
});

test("content is viewed, compared and downloaded, before and after", async ({
  page,
  api,
  open,
  server,
  allowConsoleError,
}) => {
  const files = {
    "order.json": '{"id":9007199254740993,"item":"tea"}',
    "long.txt": `${lines(50)}\ntea`,
    "many.txt": lines(20_000).replaceAll("0\n", "0 tea\n"),
    "raw.bin": Buffer.from("\0\0tea"),
    "huge.txt": `${"0123456789abcde\n".repeat(1 << 16)}tea`,
  };
  const shout = { ...SHOUT, properties: { ...SHOUT.properties, "Maximum Buffer Size": "2 MB" } };
  await runChain({ api, server }, [shout], files);
  const show = async (Filename: string, EventType = "CONTENT_MODIFIED") =>
    open(dialogRoute("event", (await awaitEvents(api, { Filename, EventType }))[0].id, "content"));

  await show("order.json");
  await expect(changed(page, "Before")).toHaveText("tea");
  await expect(changed(page, "After")).toHaveText("TEA");
  await expect(field(page, "After").locator(".cm-line")).toHaveText([
    "{",
    '"id": 9007199254740993,',
    '"item": "TEA"',
    "}",
  ]);
  await expect(region(page, "Before")).toContainText("36 B");
  for (const [side, item] of [
    ["Before", "tea"],
    ["After", "TEA"],
  ] as const) {
    await topDialog(page).getByRole("radiogroup", { name: "Show" }).getByText(side).click();
    await expect(field(page, "Content")).toContainText(`"item": "${item}"`);
    const file = await download(page, region(page, side).getByRole("link", { name: "Download" }));
    expect(await readFile(await file.path(), "utf8")).toBe(files["order.json"].replace("tea", item));
  }

  await show("long.txt");
  await expect(field(page, "After")).toContainText(/\d+ unchanged lines/);
  await show("many.txt");
  await expect(field(page, "After").locator(".cm-changedLine").first()).toHaveText("line 10 TEA");
  await expect(changed(page, "After").nth(1)).toHaveText("TEA");
  await show("raw.bin");
  await expect(field(page, "After")).toContainText("00 00 54 45 41");
  await show("huge.txt");
  await expect(topDialog(page)).toContainText("The content is the same in the first 1 MB");
  await expect(region(page, "After")).toContainText(/In content\/\S+, at offset \d+/);
  await show("long.txt", "RECEIVE");
  await expect(region(page, "Before")).toContainText("did not exist");
  await expect(field(page, "Content")).toContainText("line 1");
  await expect(button(page, "Replay")).toBeDisabled();
  allowConsoleError(/409/);
  await press(page, "Save as test");
  await expect(page.getByRole("alert")).toContainText("no input to test");
});

test("a fork lists its parent and its children", async ({ page, api, open, server }) => {
  await runChain({ api, server }, [SPLIT, DISCARD], { "lines.txt": lines(1200) });
  const [fork] = await awaitEvents(api, { EventType: "FORK" });
  await open(dialogRoute("event", fork.id));
  await expect(region(page, "Parents").getByRole("link")).toHaveText([fork.flowFileUuid]);
  await expect(region(page, "Children")).toContainText(/Children \(1,200\).*the first 1,000/);
  await region(page, "Children").locator("a").first().click();
  await expect(button(page, "FORK at Split")).toBeVisible();
});

test("an event is replayed with a mended property, and saved as a test that passes", async ({
  page,
  api,
  open,
  server,
}) => {
  const { ids } = await runChain({ api, server }, [SHOUT, DELIVER], { "a.txt": "tea" });
  await awaitEvents(api, { EventType: "DROP" });
  const [event] = await awaitEvents(api, { EventType: "CONTENT_MODIFIED" });
  await open(dialogRoute("event", event.id));
  const file = await download(page, button(page, "Save as test"));
  expect(file.suggestedFilename()).toBe(`Shout-${event.id}.test.yaml`);
  await file.saveAs(join(server.folder, "saved.test.yaml"));
  const { stdout } = await promisify(execFile)(binary, ["test", "saved.test.yaml"], { cwd: server.folder });
  expect(stdout).toContain("1 passed, 0 failed");

  await open(dialogRoute("processor", ids[1] ?? ""));
  await field(page, "Replacement Value").fill("coffee");
  await finish(page);
  await open(dialogRoute("event", event.id));
  await press(page, "Replay");
  await press(page, "Replay");
  await expect.poll(() => delivered(server)).toEqual({ "a.txt": "coffee" });
  await awaitEvents(api, { EventType: "DROP" }, 2);
  await page.getByRole("link", { name: "Follow it" }).click();
  await expect(page.getByRole("button", { name: /^REPLAY/ })).toBeVisible();
  await expect(button(page, "SEND at Deliver")).toHaveCount(2);
});
