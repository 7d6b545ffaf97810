import { addStuckCall } from "../canvas/support";
import { box, expectSelected, operate, status, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addQueue, configure, REMOTE_FLOW } from "./support";

// On a loaded machine a queue fills unevenly, and a prediction is wanted all the same.
test.use({ serverSettings: { MILLRACE_PREDICTION_SCORE: "0" } });

test("a queue's bars turn yellow above 60% and red above 85%, and the wire red when it is full", async ({
  page,
  open,
  api,
}) => {
  const { queue } = await addQueue(api, { backPressureObjectThreshold: 100, backPressureDataSizeThreshold: "2000 B" });
  await open();
  const label = wire(page, "Make", "Log");
  const [count, size] = [label.getByLabel("Count"), label.getByLabel("Size")];
  const redWires = page.locator("[data-wire][data-blocked]");
  for (const [added, percent, level] of [
    [60, 60, "low"],
    [1, 61, "high"],
    [24, 85, "high"],
    [1, 86, "critical"],
  ] as const) {
    await queue(added);
    await expect(count).toHaveAttribute("aria-valuenow", String(percent));
    await expect(count).toHaveAttribute("data-level", level);
  }
  await expect(size).toHaveAttribute("data-level", "low");
  await expect(redWires).toHaveCount(0);
  await count.hover();
  await expect(page.getByRole("tooltip")).toContainText("Count: 86 of 100 (86%)");
  await expect(page.getByRole("tooltip")).toContainText("Size: 860 bytes of 2000 B (43%)");

  await queue(14);
  await expect(redWires).toHaveCount(1);
  await count.hover();
  await expect(page.getByRole("tooltip")).toContainText("Full: back pressure holds its source.");
});

test("a queue that fills says when it will be full", async ({ page, open, api }) => {
  const { make, connection } = await addQueue(api, { backPressureObjectThreshold: 1000 });
  await configure(api, make.id, { schedulingPeriod: "200 millis" });
  await api.setRunStatus(make.id, "RUNNING");
  await open();
  await wire(page, "Make", "Log")
    .getByText(/full in \d+ (s|min)/)
    .hover({ timeout: 120_000 });
  await expect(page.getByRole("tooltip")).toContainText(/Expected in 3 min: [\d,]+ FlowFiles.*Back pressure in about/s);

  await open(`/summary?show=connections&filter=${connection.id}`);
  await expect(page.locator('[data-field="Full in"]')).toHaveText(/^\d+ (s|min)$/);
});

test("a group shows its ports and comments, and the bottom bar counts the whole flow", async ({ page, open, api }) => {
  await api.upload("branch.yaml", `${REMOTE_FLOW}comments: Sends orders on\n`);
  await api.addProcessor("GetFile", { name: "Unfinished", y: 400 });
  await open();
  const group = box(page, "Branch");
  await expect(group).toContainText("Sends orders on");
  await expect(status(group, "1 input port")).toBeVisible();
  await expect(status(group, "1 output port")).toBeVisible();

  const totals = page.getByRole("region", { name: "The whole flow" });
  await expect(status(totals, "2 remote ports not transmitting")).toBeVisible();
  await expect(status(totals, "0 versioned groups up to date")).toBeVisible();
  await api.addProcessor("LogMessage", { name: "Also unfinished", y: 600 });
  await totals.getByRole("link", { name: /\d+ invalid/ }).click();
  await expect(page.getByRole("combobox", { name: "State" })).toHaveValue("Invalid");
  await expect(page.getByRole("status")).toHaveText("Showing 2 of 2");
  await page.getByRole("tab", { name: "Output ports 1" }).click();
  await expect(page.getByRole("row", { name: "departures" })).toContainText("Invalid");
});

test("the bottleneck view colours by time spent or waiting, and leads to the step that limits the flow", async ({
  page,
  open,
  api,
}) => {
  const group = await api.add("process-groups", { name: "Inner" });
  const { queue, log } = await addQueue(api, {}, group.id);
  await open();
  await operate(page, "Show or hide bottlenecks").click();
  const view = page.getByRole("region", { name: "Bottlenecks" });
  await expect(view).toContainText("Nothing limits the flow");

  await queue(5);
  await expect(box(page, "Inner")).toContainText("Limits the flow", { timeout: 90_000 });
  await expect(view).toContainText(/Log limits the flow.*is stopped/);
  await view.getByRole("link", { name: "Log" }).click();
  await expectSelected(box(page, "Log"));
  await expect(box(page, "Log")).toContainText("Limits the flow");
  await expect(wire(page, "Make", "Log")).not.toContainText("FlowFiles wait");
  await view.getByText("Waiting").click();
  await expect(wire(page, "Make", "Log")).toContainText("FlowFiles wait");

  await api.setRunStatus(log.id, "RUNNING");
  await expect(view).toContainText("Nothing limits the flow");
  await page.keyboard.press("b");
  await expect(view).toBeHidden();
  await expect(page.locator("[data-hot], [data-limit]")).toHaveCount(0);
});

test("the step in which most time is spent has the strongest colour", async ({ page, open, api }) => {
  await using _remote = await addStuckCall(api);
  await open();
  await box(page, "Call").waitFor();
  await page.keyboard.press("b");
  await expect(box(page, "Call")).toContainText(/Worked [\d.]+ (s|min)/);
  await expect(box(page, "Call").locator("[data-hot]")).toHaveCSS("--heat", "1");
});
