import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { addStuckCall } from "../canvas/support";
import { expect, test } from "../support/test";
import { addQueue } from "./support";

test.use({ serverSettings: { MILLRACE_STUCK_AFTER: "1 sec" } });

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("diagnostics show the machine and the largest queues, and give a support bundle", async ({ page, open, api }) => {
  const { queue } = await addQueue(api);
  await open("/summary");
  await page.getByRole("link", { name: "System diagnostics" }).click();
  await expect(card(page, "CPU")).toContainText(/\d+% of \d+ cores?/);
  await expect(card(page, "Memory")).toContainText(/[\d.]+ MB of [\d.]+ [MGT]B/);
  await expect(card(page, "Disk").getByRole("row")).toHaveText([/Repository/, /FlowFiles/, /Content/, /Provenance/]);
  await expect(card(page, "Versions")).toContainText(/Millrace\d+\.\d+/);
  await expect(card(page, "Largest queues")).toContainText("Every queue is empty.");

  await queue(30);
  await expect(card(page, "Largest queues").getByRole("cell")).toHaveText([/Make.*Log/, "30", "300 B", "List"]);
  await page.getByRole("button", { name: "List", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("30 FlowFiles");
  await page.getByRole("button", { name: "Close" }).click();

  const [bundle] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Support bundle" }).click(),
  ]);
  expect(bundle.suggestedFilename()).toMatch(/\.zip$/);
  expect(await readFile(await bundle.path(), "latin1")).toContain("diagnostics.json");
});

test("a stuck task is listed, and can be terminated", async ({ page, open, api }) => {
  await using _remote = await addStuckCall(api);
  await open("/diagnostics");
  await card(page, "Stuck tasks")
    .getByRole("row", { name: "Call InvokeHTTP" })
    .getByRole("button", { name: "Terminate" })
    .click();
  await expect(card(page, "Stuck tasks")).toContainText("No task has been at work");
  await expect(card(page, "Tasks")).toContainText(/^Tasks0 of/);
});
