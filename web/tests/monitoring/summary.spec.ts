import type { Page } from "@playwright/test";
import { addGrid } from "../canvas/support";
import { box, expectSelected, status } from "../support/canvas";
import { expect, test } from "../support/test";
import { addQueue, pickOption, REMOTE_FLOW } from "./support";

const column = (page: Page, name: string) => page.locator(`[data-field="${name}"]`);
const matches = (page: Page) => page.getByRole("status");
const filter = (page: Page) => page.getByRole("textbox", { name: "Filter", exact: true });
const sortBy = (page: Page, name: string) => page.getByRole("button", { name: `Sort by ${name}`, exact: true }).click();

test("the summary sorts and filters processors, and leads to their details, history and place", async ({
  page,
  open,
  api,
}) => {
  const group = await api.add("process-groups", { name: "Inner" });
  const { queue } = await addQueue(api, {}, group.id);
  await api.addProcessor("GetFile", { name: "<b>Collect logs" });
  await open();
  await page.getByRole("link", { name: "Summary" }).click();
  await expect(column(page, "Name")).toHaveText(["<b>Collect logs", "Log", "Make"]);
  await queue(12);
  await sortBy(page, "Out");
  await expect(column(page, "Out")).toHaveText(["12", "0", "0"]);
  await sortBy(page, "Out");
  await expect(column(page, "Out size")).toHaveText(["0 B", "0 B", "120 B"]);

  await filter(page).fill("LOG");
  await expect(matches(page)).toHaveText("Showing 2 of 3");
  await pickOption(page, "State", "Invalid");
  await expect(column(page, "Name")).toHaveText(["<b>Collect logs"]);
  await status(page.getByRole("table"), "Invalid").hover();
  await expect(page.getByRole("tooltip")).toContainText("Input Directory");
  await pickOption(page, "Filter by", "By type");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await pickOption(page, "State", "Any state");
  await expect(column(page, "Name")).toHaveText(["Log"]);

  await page.getByRole("button", { name: "Details" }).click();
  await expect(page.getByRole("dialog", { name: "Log" })).toBeVisible();
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("button", { name: "Status history" }).click();
  await expect(page.getByRole("dialog", { name: "Status history" })).toContainText("LogMessage");
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("link", { name: "Log", exact: true }).click();
  await expectSelected(box(page, "Log"));
  await page.goBack();
  await expect(filter(page)).toHaveValue("LOG");
  await expect(matches(page)).toHaveText("Showing 1 of 3");
});

test("the summary lists ports, remote groups, connections and groups, also in a tab of its own", async ({
  page,
  open,
  api,
  context,
}) => {
  await api.upload("branch.yaml", REMOTE_FLOW);
  const { queue } = await addQueue(api, { backPressureObjectThreshold: 10 });
  await queue(7);
  await open("/summary");
  const show = (name: string) => page.getByRole("tab", { name }).click();
  await show("Input ports");
  await expect(column(page, "Name")).toHaveText(["arrivals"]);
  await show("Output ports");
  await expect(column(page, "Name")).toHaveText(["departures"]);
  await show("Connections");
  await sortBy(page, "Of count limit");
  await expect(column(page, "Of count limit")).toHaveText(["70%", "0%"]);
  await expect(column(page, "Source")).toHaveText(["Make", "arrivals"]);
  await page.getByRole("tab", { name: /^Groups/ }).click();
  await sortBy(page, "Queued");
  await expect(column(page, "Queued")).toHaveText(["7", "0"]);

  await show("Remote groups");
  await pickOption(page, "Filter by", "By address");
  await filter(page).fill("vault");
  await expect(page).toHaveURL(/filter=/);
  const [own] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Open in a new tab" }).click(),
  ]);
  await expect(column(own, "Name")).toHaveText(["Archive"]);
  await expect(matches(own)).toHaveText("Showing 1 of 2");
});

test("a bulletin shows in the summary", async ({ page, open, api, server }) => {
  const make = await api.addProcessor("GenerateFlowFile");
  const fetch = await api.addProcessor("FetchFile", {
    properties: { "File to Fetch": `${server.folder}/absent` },
    config: { autoTerminatedRelationships: ["success", "failure", "not.found", "permission.denied"] },
  });
  await api.connect(make, fetch);
  await api.setRunStatus(make.id, "RUN_ONCE");
  await api.setRunStatus(fetch.id, "RUNNING");
  await open("/summary");
  await page.getByRole("row", { name: "FetchFile" }).getByLabel("Bulletins").hover();
  await expect(page.getByRole("tooltip")).toContainText("absent");
});

test("a long summary draws only what is in view, and scrolls to its end", async ({ page, open, api }) => {
  await addGrid(api, 500);
  await open("/summary");
  await expect(matches(page)).toHaveText("Showing 500 of 500");
  expect(await page.getByRole("row").count()).toBeLessThan(40);
  await column(page, "Name").first().hover();
  await page.mouse.wheel(0, 100_000);
  await expect(column(page, "Name").last()).toHaveText("Step 499");
  await expect(column(page, "Name").last()).toBeInViewport();
  await filter(page).fill("step 7");
  await expect(matches(page)).toHaveText("Showing 11 of 500");
  await expect(column(page, "Name").first()).toHaveText("Step 7");
});
