import type { Schema } from "../../src/api/client";
import { box, dragBox, figure, fromMenu, operate, queued, rectOf, status, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addPair, addStuckCall, EMPTY_LEFT } from "./support";

test("run once fills a queue, and starting the next processor drains it", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  const totals = page.getByRole("region", { name: "The whole flow" });
  await fromMenu(page, box(page, "Make"), "Run once");
  await expect(queued(wire(page, "Make", "Log"))).toHaveText("10 B");
  await expect(figure(box(page, "Make"), "Out")).toHaveText("1");
  await expect(totals).toContainText("1 queued");

  await fromMenu(page, box(page, "Log"), "Start");
  await expect(queued(wire(page, "Make", "Log"))).toHaveText("0");
  await expect(figure(box(page, "Log"), "In")).toHaveText("1");
  await expect(status(totals, "1 running")).toBeVisible();
  await operate(page, "Stop").click();
  await expect(status(box(page, "Log"), "Stopped")).toBeVisible();
});

test("Terminate ends a task that hangs, and its FlowFile is back in the queue", async ({ page, open, api }) => {
  await using remote = await addStuckCall(api);
  await open();
  const call = box(page, "Call");
  await expect(status(call, "1 task at work")).toBeVisible();
  await fromMenu(page, call, "Terminate");
  await expect(status(call, "Stopped")).toBeVisible();
  await expect(status(call, "1 task at work")).toBeHidden();
  await expect(queued(wire(page, "Make", "Call"))).toHaveText(/^1/);

  await fromMenu(page, call, "Start");
  await expect.poll(() => remote.requests).toBe(2);
});

test("a disabled processor stays out of a start of its group", async ({ page, open, api }) => {
  const group = await api.add("process-groups", { name: "Inner" });
  await addPair(api, group.id);
  await open(`/groups/${group.id}`);
  await fromMenu(page, box(page, "Log"), "Disable");
  await expect(status(box(page, "Log"), "Disabled")).toBeVisible();
  await page.keyboard.press("u");
  await fromMenu(page, box(page, "Inner"), "Start");
  await expect(status(box(page, "Inner"), "1 running")).toBeVisible();
  await expect(status(box(page, "Inner"), "1 disabled")).toBeVisible();
  await expect(figure(box(page, "Inner"), "Queued")).toHaveText("1");

  await fromMenu(page, box(page, "Inner"), "Empty all queues");
  await page.getByRole("button", { name: "Empty", exact: true }).click();
  await expect(figure(box(page, "Inner"), "Queued")).toHaveText("0");
  await fromMenu(page, box(page, "Inner"), "Enable");
  await expect(status(box(page, "Inner"), "1 stopped")).toBeVisible();
});

test("a full queue shows back pressure, and is listed and emptied", async ({ page, open, api }) => {
  const { make, connection } = await addPair(api);
  await api.call("PUT", `/connections/${connection.id}`, {
    revision: connection.revision,
    component: { backPressureObjectThreshold: 1 },
  });
  await api.setRunStatus(make.id, "RUN_ONCE");
  await open();
  const count = queued(wire(page, "Make", "Log"));
  await expect(count).toHaveAttribute("data-level", "full");
  await count.dblclick();
  await expect(page).toHaveURL(/dialog=queue/);
  await page.getByRole("button", { name: "Close" }).click();
  await fromMenu(page, count, "Empty the queue");
  await page.getByRole("button", { name: "Empty", exact: true }).click();
  await expect(count).toHaveText("0");
});

test("an invalid processor says what it lacks, and cannot be started", async ({ page, open, api }) => {
  await api.addProcessor("GetFile");
  await open();
  await expect(box(page, "GetFile")).toContainText("Input Directory");
  await box(page, "GetFile").click();
  await expect(operate(page, "Start")).toBeDisabled();
});

test("a bulletin shows on its processor, on the groups around it and on the board", async ({
  page,
  open,
  api,
  server,
}) => {
  const outer = await api.add("process-groups", { name: "Outer" });
  const { id: groupId } = await api.add("process-groups", { name: "Inner" }, outer.id);
  const make = await api.addProcessor("GenerateFlowFile", { groupId, config: { schedulingPeriod: "1 hour" } });
  const fetch = await api.addProcessor("FetchFile", {
    groupId,
    y: 240,
    properties: { "File to Fetch": `${server.folder}/<b>absent` },
    config: { autoTerminatedRelationships: ["success", "failure", "not.found", "permission.denied"] },
  });
  await api.connect(make, fetch);
  // The browser's clock is an hour fast.
  await page.clock.install({ time: Date.now() + 3_600_000 });
  await open();
  await fromMenu(page, box(page, "Outer"), "Start");
  await status(box(page, "Outer"), "Bulletins").hover();
  await expect(page.getByRole("tooltip")).toContainText("<b>absent");

  await page.clock.fastForward(10_000);
  await page.getByRole("link", { name: "Bulletins" }).click();
  await page.getByRole("row", { name: "<b>absent" }).getByRole("link").first().click();
  await expect(status(box(page, "FetchFile"), "Bulletins")).toBeVisible();
});

test("two browsers see each other's edits", async ({ page, open, api, context }) => {
  await addPair(api);
  await open();
  const other = await context.newPage();
  await other.goto(page.url());
  const before = await rectOf(box(other, "Make"));
  await dragBox(page, "Make", EMPTY_LEFT);
  await expect.poll(async () => (await rectOf(box(other, "Make"))).x).toBeLessThan(before.x - 400);
  await fromMenu(other, box(other, "Log"), "Start");
  await expect(status(box(page, "Log"), "Running")).toBeVisible();
});

test("the canvas says when the server is gone, and recovers by itself", async ({
  page,
  open,
  api,
  server,
  allowConsoleError,
}) => {
  allowConsoleError(/net::ERR_/);
  await addPair(api);
  await open();
  await box(page, "Make").waitFor();
  await server.stop();
  await expect(page.getByText("No connection to the server")).toBeVisible();
  await server.start();
  await api.addProcessor("PutFile", { x: 400 });
  await expect(box(page, "PutFile")).toBeVisible();
  await expect(page.getByText("No connection to the server")).toBeHidden();
});

test("a connection that holds FlowFiles is not deleted", async ({ page, open, api, allowConsoleError }) => {
  allowConsoleError(/409.*edits/);
  const { make } = await addPair(api);
  await api.setRunStatus(make.id, "RUN_ONCE");
  await open();
  await expect(queued(wire(page, "Make", "Log"))).toHaveAttribute("data-level", "low");
  await fromMenu(page, box(page, "Log"), "Delete");
  await expect(page.getByRole("alert")).toContainText("Empty its queue first");
  await expect(wire(page, "Make", "Log")).toBeVisible();
});

test("a group's services are enabled from its menu", async ({ page, open, api }) => {
  await addPair(api);
  const service = await api.add("controller-services", { type: "org.apache.nifi.json.JsonRecordSetWriter" });
  await open();
  await box(page, "Make").waitFor();
  await fromMenu(page, EMPTY_LEFT, "More", "Enable all services");
  const load = () => api.get<Schema<"ControllerServiceEntity">>(`/controller-services/${service.id}`);
  await expect.poll(async () => (await load()).component.state).toBe("ENABLED");
});

test("a FlowFile that is held shows in the bottom bar, which opens the holding queue", async ({ page, open, api }) => {
  const make = await api.addProcessor("GenerateFlowFile", { config: { schedulingPeriod: "1 hour" } });
  const tag = await api.addProcessor("UpdateAttribute", {
    y: 240,
    properties: { share: "${literal(1):divide(0)}" },
    config: { autoTerminatedRelationships: ["success"] },
  });
  await api.connect(make, tag);
  await open();
  await operate(page, "Start").click();
  await page.getByRole("button", { name: "1 held" }).click();
  await expect(page.getByRole("dialog", { name: /holding queue/i })).toBeVisible();
});
