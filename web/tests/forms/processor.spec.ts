import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "../support/test";
import {
  addNamed,
  choose,
  dialogRoute,
  field,
  finish,
  listen,
  press,
  processor,
  queued,
  row,
  showTab,
  topDialog,
} from "./support";

test("properties follow the choices, and problems show as they are typed", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("ReplaceText", {
    config: { autoTerminatedRelationships: ["success", "failure"] },
  });
  await open(dialogRoute("processor", id));
  await expect(row(page, "Search Value")).toContainText("What to look for");

  await choose(page, "Replacement Strategy", /^Surround/);
  await expect(row(page, "Search Value")).toBeHidden();
  await expect(row(page, "Text to Prepend").getByRole("alert")).toBeVisible();
  await field(page, "Text to Prepend").pressSequentially("one");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("two");
  await expect(row(page, "Text to Prepend").getByRole("alert")).toBeHidden();
  await press(page, "Options of Text to Append");
  await page.getByRole("menuitem", { name: "Set to empty text" }).click();

  await field(page, "Maximum Buffer Size").fill("lots");
  await expect(row(page, "Maximum Buffer Size").getByRole("alert")).toContainText("lots");
  await field(page, "Maximum Buffer Size").fill("2 MB");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  expect((await processor(api, id)).config.properties).toMatchObject({
    "Replacement Strategy": "Surround",
    "Text to Prepend": "one\ntwo",
    "Text to Append": "",
    "Maximum Buffer Size": "2 MB",
  });
});

test("an added property makes a relationship, which can be terminated and retried", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("RouteOnAttribute", { properties: { old: "${a:isNull()}" } });
  await open(dialogRoute("processor", id));
  await press(page, "Remove old");
  await addNamed(page, "property", "<b>big</b>", "${fileSize:gt(9)}");

  await showTab(page, "Relationships");
  await expect(row(page, "<b>big</b>")).toContainText("Connect it, or terminate it");
  await expect(row(page, "failure")).toContainText("holding queue");
  await page.getByLabel("Terminate <b>big</b>").check();
  await page.getByLabel("Retry unmatched").check();
  await field(page, "Retry Attempts").fill("3");
  await choose(page, "Back Off Policy", "Yield the processor");
  await finish(page);

  const { config } = await processor(api, id);
  expect(Object.keys(config.properties)).toEqual(["Routing Strategy", "<b>big</b>"]);
  expect(config).toMatchObject({
    autoTerminatedRelationships: ["<b>big</b>"],
    retriedRelationships: ["unmatched"],
    retryCount: 3,
    backoffMechanism: "YIELD_PROCESSOR",
  });
});

test("settings, schedule and comments are saved, and the address keeps the tab", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("GenerateFlowFile");
  await open(dialogRoute("processor", id));
  await showTab(page, "Settings");
  await page.reload();
  await field(page, "Name").fill("Nightly");
  await field(page, "Yield Duration").fill("5 sec");
  await choose(page, "Bulletin Level", "Error");
  await showTab(page, "Scheduling");
  await topDialog(page).getByText("Cron", { exact: true }).click();
  await field(page, "Run Schedule").fill("0 0 2 * * ?");
  await field(page, "Concurrent Tasks").fill("2");
  await showTab(page, "Comments");
  await field(page, "Comments").fill("At two.");
  await finish(page);

  expect(await processor(api, id)).toMatchObject({
    name: "Nightly",
    config: {
      yieldDuration: "5 sec",
      bulletinLevel: "ERROR",
      schedulingStrategy: "CRON_DRIVEN",
      schedulingPeriod: "0 0 2 * * ?",
      concurrentlySchedulableTaskCount: 2,
      comments: "At two.",
    },
  });
});

test("a running processor takes an edit, and keeps one that somebody else made meanwhile", async ({
  page,
  api,
  open,
}) => {
  const source = await api.addProcessor("GenerateFlowFile", { config: { schedulingPeriod: "1 sec" } });
  const queue = await api.connect(source, await api.addProcessor("LogAttribute", { y: 300 }));
  await api.setRunStatus(source.id, "RUNNING");
  await open(dialogRoute("processor", source.id));
  await addNamed(page, "property", "edited", "yes");

  const path = `/processors/${source.id}`;
  const { revision } = await api.get<{ revision: object }>(path);
  await api.call("PUT", path, {
    revision,
    component: { id: source.id, config: { properties: { "Mime Type": "a/b" } } },
  });
  await expect(field(page, "Mime Type")).toHaveText("a/b");
  await finish(page);

  const edited = () =>
    api.get<{ flowFileSummaries: object[] }>(`/flowfile-queues/${queue.id}/flowfiles?attribute=edited`);
  await expect.poll(async () => (await edited()).flowFileSummaries.length).toBeGreaterThan(0);
  expect(await processor(api, source.id)).toMatchObject({
    state: "RUNNING",
    config: { properties: { "Mime Type": "a/b" } },
  });
});

test("a secret is never shown again, and survives other edits", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("InvokeHTTP");
  await open(dialogRoute("processor", id));
  await field(page, "Request Password").fill("hunter2");
  await expect(field(page, "Request Password").locator(".cm-line")).toHaveCSS("-webkit-text-security", "disc");
  await finish(page);

  await open(dialogRoute("processor", id));
  await expect(field(page, "Request Password")).toHaveText("Set. Type to replace it.");
  await field(page, "Request Password").pressSequentially("x");
  await page.keyboard.press("Backspace");
  await field(page, "Request Username").fill("ada");
  await finish(page);
  expect((await processor(api, id)).config.properties).toMatchObject({
    "Request Password": "********",
    "Request Username": "ada",
  });
});

test("closing asks before it discards changes, and Escape closes only the top dialog", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("PutFile");
  await open(dialogRoute("processor", id));
  await field(page, "Directory").fill("out");
  await page.keyboard.press("Escape");
  await expect(topDialog(page)).toContainText("Discard your changes?");
  await page.keyboard.press("Escape");
  await expect(field(page, "Directory")).toHaveText("out");
  await page.keyboard.press("Escape");
  await finish(page, "Discard");
  expect((await processor(api, id)).config.properties.Directory).toBeNull();
});

test("Test connection tries the unsaved settings", async ({ page, api, open, server }) => {
  const { id } = await api.addProcessor("GetFile", { config: { autoTerminatedRelationships: ["success"] } });
  await open(dialogRoute("processor", id));
  await field(page, "Input Directory").fill(join(server.folder, "nowhere"));
  await press(page, "Test connection");
  await expect(page.getByRole("dialog", { name: "The test failed" })).toContainText("nowhere");
  await press(page, "Done");
  await field(page, "Input Directory").fill(server.folder);
  await press(page, "Test connection");
  await expect(page.getByRole("dialog", { name: "The test passed" })).toBeVisible();
});

test("Test connection reaches a host without sending to it, and says when it is down", async ({ page, api, open }) => {
  await using host = await listen();
  const { id } = await api.addProcessor("InvokeHTTP");
  await open(dialogRoute("processor", id));
  await field(page, "HTTP URL").fill(`http://127.0.0.1:${host.port}/orders`);
  await press(page, "Test connection");
  await expect(page.getByRole("dialog", { name: "The test passed" })).toContainText(`connections on port ${host.port}`);
  await expect.poll(() => host.heard).toEqual({ calls: 1, data: "" });
  await press(page, "Done");
  await host.close();
  await press(page, "Test connection");
  await expect(page.getByRole("dialog", { name: "The test failed" })).toContainText(`reached on port ${host.port}`);
});

test("state shows, and once it is cleared the same file is listed again", async ({ page, api, open, server }) => {
  const folder = join(server.folder, "in");
  await mkdir(folder);
  await writeFile(join(folder, "a.txt"), "a");
  const list = await api.addProcessor("ListFile", {
    properties: { "Input Directory": folder },
    config: { schedulingPeriod: "1 sec" },
  });
  const queue = await api.connect(list, await api.addProcessor("LogAttribute", { y: 300 }));
  await api.setRunStatus(list.id, "RUNNING");
  await open(dialogRoute("processor", list.id, "state"));
  await expect(page.getByRole("table", { name: "State" })).toBeVisible();
  await expect.poll(() => queued(api, queue.id)).toBe(1);
  await expect(page.getByRole("button", { name: "Clear state" })).toBeDisabled();

  await api.setRunStatus(list.id, "STOPPED");
  await press(page, "Clear state");
  await press(page, "Clear");
  await expect(topDialog(page)).toContainText("No state is stored");
  await api.setRunStatus(list.id, "RUNNING");
  await expect.poll(() => queued(api, queue.id)).toBe(2);
});

test("a link to something that is gone says so", async ({ page, open, allowConsoleError }) => {
  allowConsoleError(/404|gone-for-good/);
  await open(dialogRoute("processor", "gone-for-good"));
  await expect(page.getByRole("dialog", { name: "This cannot be opened" })).toContainText("gone-for-good");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a setting's problem shows under it and on its tab", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("GenerateFlowFile");
  await open(dialogRoute("processor", id, "scheduling"));
  await expect(page.getByRole("tab", { name: "Relationships has problems" })).toBeVisible();
  await field(page, "Run Schedule").fill("often");
  await expect(row(page, "Run Schedule").getByRole("alert")).toContainText("often");
  await expect(page.getByRole("tab", { name: "Scheduling has problems" })).toBeVisible();
});

test("a long form is searched, and a property that is added can be a secret", async ({ page, api, open }) => {
  const { id } = await api.addProcessor("InvokeHTTP");
  await open(dialogRoute("processor", id));
  await field(page, "Find a property").fill("redirect");
  await expect(topDialog(page).getByRole("group")).toHaveText([/Response Redirects Enabled/]);
  await page.getByLabel("Sensitive").check();
  await addNamed(page, "property", "X-Key", "hunter2");
  await finish(page);
  const { config } = await processor(api, id);
  expect(config.descriptors["X-Key"]?.sensitive).toBe(true);
  expect(config.properties["X-Key"]).toBe("********");
});
