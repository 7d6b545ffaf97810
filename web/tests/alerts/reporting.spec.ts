import type { Schema } from "../../src/api/client";
import { choose, field, finish, press, showTab } from "../forms/support";
import { choose as pick } from "../support/canvas";
import { expect } from "../support/test";
import { button, rows, test } from "./support";

test("a reporting task is added, configured, run and deleted, and its bulletin leads back to it", async ({
  page,
  open,
  server,
}) => {
  await open("/reporting-tasks");
  await button(page, "New reporting task").click();
  await pick(page, "MonitorDisk");
  await field(page, "Directory Location").fill(server.folder);
  await field(page, "Threshold").fill("0%");
  await showTab(page, "Scheduling");
  await field(page, "Run Schedule").fill("1 hour");
  await finish(page);
  await expect(rows(page, "Reporting tasks")).toContainText(/Every 1 hour.*stopped/);
  const toggle = page.getByRole("switch", { name: "Run MonitorDiskUsage" });
  await toggle.press("Space");
  await page.getByRole("link", { name: "1 bulletin" }).click();
  await expect(rows(page, "Bulletins")).toContainText("over its threshold of 0%");

  await page.getByRole("link", { name: "MonitorDiskUsage" }).click();
  await expect(page.getByRole("dialog", { name: "MonitorDiskUsage" })).toContainText("running");
  await finish(page, "Cancel");
  await toggle.press("Space");
  await button(page, "Delete MonitorDiskUsage").click();
  await expect(page.getByText("No reporting tasks yet")).toBeVisible();
});

test("a service that is made from a task's form belongs to the instance", async ({ page, api, open }) => {
  await open("/reporting-tasks");
  await button(page, "New reporting task").click();
  await pick(page, "Prometheus");
  await choose(page, "prometheus-reporting-task-ssl-context", "Create a new service");
  await page.getByRole("option", { name: "PEMEncoded" }).click();
  await expect(page.getByRole("dialog", { name: "PEMEncodedSSLContextProvider" })).toBeVisible();
  await press(page, "Cancel");
  await finish(page);
  const listed = await api.get<Schema<"ControllerServicesEntity">>("/flow/controller/controller-services");
  expect(listed.controllerServices[0]?.component.referencingComponents).toHaveLength(1);
  await open("/groups/root/services");
  await expect(rows(page, "Controller services")).toContainText(/Whole instance.*1 component/);
});
