import type { Page } from "@playwright/test";
import type { Schema } from "../../src/api/client";
import { EMPTY_LEFT, flowOf } from "../canvas/support";
import type { Api } from "../support/api";
import { box, drag, fromMenu, rectOf, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addQueue, pickOption, REMOTE_FLOW, reading } from "./support";

test.use({ serverSettings: { MILLRACE_STATUS_HISTORY_STEP: "1 sec" } });

const details = (page: Page) => page.getByRole("complementary", { name: "Details" });

/** The share of a connection's history that has passed since it first had a count. */
async function shareSince(api: Api, id: string, count: number): Promise<number> {
  const { statusHistory } = await api.get<Schema<"StatusHistoryEntity">>(`/flow/connections/${id}/status/history`);
  const points = statusHistory.aggregateSnapshots;
  const since = points.find(({ statusMetrics }) => statusMetrics.queuedCount === count);
  const [first, last] = [points[0], points[points.length - 1]];
  return since ? (last.timestamp - since.timestamp) / (last.timestamp - first.timestamp || 1) : 0;
}

test("a connection's history gives the figures of a selected time, and outlives a restart", async ({
  page,
  open,
  api,
  restart,
}) => {
  const { queue, connection } = await addQueue(api);
  await expect.poll(() => shareSince(api, connection.id, 0)).toBe(1);
  await queue(40);
  await expect.poll(() => shareSince(api, connection.id, 40), { timeout: 90_000 }).toBeGreaterThan(0.6);
  await open();
  await fromMenu(page, wire(page, "Make", "Log"), "Status history");
  await expect(details(page)).toContainText("Source NameMake");
  await expect(reading(page, "Min")).toHaveText("0");
  await expect(reading(page, "Max")).toHaveText("40");

  // The left end of the selection is dragged to the last fifth, where the queue has 40 throughout.
  const start = page.getByRole("slider", { name: "Start of the selection" });
  const end = await rectOf(page.getByRole("slider", { name: "End of the selection" }));
  const left = (await rectOf(start)).x;
  await drag(page, start, { x: end.x - (end.x - left) / 5, y: end.y });
  await expect(reading(page, "Min")).toHaveText("40");
  await expect(reading(page, "Mean")).toHaveText("40");
  await pickOption(page, "Metric", "Queued Bytes");
  await expect(reading(page, "Mean")).toHaveText("400 B");
  const before = Number(await start.getAttribute("aria-valuenow"));
  await start.press("ArrowLeft");
  await expect.poll(async () => Number(await start.getAttribute("aria-valuenow"))).toBeLessThan(before);
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(reading(page, "Min")).toHaveText("0 B");

  const chart = await rectOf(page.getByRole("img", { name: "Queued Bytes" }));
  const at = (share: number) => ({ x: chart.x + share * chart.width, y: chart.y + chart.height / 2 });
  await drag(page, at(0.7), at(0.99));
  await expect(reading(page, "Min")).toHaveText("400 B");
  await page.mouse.move(at(0.5).x, at(0.5).y);
  await expect(reading(page, "At the pointer")).toHaveText("400 B");

  await restart();
  await page.reload();
  await expect(reading(page, "Min")).toHaveText("0 B");
  await expect(reading(page, "Max")).toHaveText("400 B");
  await page.getByText("Long term").click();
  await expect(details(page)).toContainText("Step30 s");
});

test("processors, groups, ports and remote groups have a history", async ({ page, open, api }) => {
  const { id: groupId } = await api.upload("branch.yaml", REMOTE_FLOW);
  const { queue } = await addQueue(api);
  await queue(7);
  await open();
  await fromMenu(page, box(page, "Log"), "Status history");
  await expect(details(page)).toContainText("TypeLogMessage");
  await expect(reading(page, "Max")).toHaveText("0");
  await page.keyboard.press("Escape");
  await fromMenu(page, EMPTY_LEFT, "Status history");
  await expect(reading(page, "Max")).toHaveText("7");

  const { inputPorts, outputPorts, remoteProcessGroups } = await flowOf(api, groupId);
  for (const { id, component } of [...inputPorts, ...outputPorts, ...remoteProcessGroups.slice(0, 1)]) {
    await open(`/groups/${groupId}?select=${id}`);
    await fromMenu(page, box(page, component.name), "Status history");
    await expect(details(page)).toContainText(id);
    await expect(reading(page, "Max")).toHaveText("0");
  }
});

test("the node has a history, and its address names the metric", async ({ page, open }) => {
  await open();
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("menuitem", { name: "Node history" }).click();
  await pickOption(page, "Metric", "Used Memory");
  await expect(page).toHaveURL(/metric=usedHeap/);
  await page.reload();
  await expect(reading(page, "Max")).toHaveText(/^[\d.]+ MB$/);
});
