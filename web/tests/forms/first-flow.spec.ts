import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Schema } from "../../src/api/client";
import { box, expectSelected, fromMenu, operate, choose as pick, queued, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addNamed, choose, field, finish, press, row, showTab, topDialog } from "./support";

const EMPTY_CANVAS = { x: 1100, y: 220 };

test("the guide to a first flow works as it is written", async ({ page, api, open, server }) => {
  test.slow();
  const guide = await readFile(join(import.meta.dirname, "../../../docs/first-flow.md"), "utf8");
  const orders = /```json\n(.*)\n/.exec(guide)?.[1] ?? "";
  const written = () => readdir(join(server.folder, "big-orders")).catch(() => []);

  const addNext = async (type: string, relationship?: string) => {
    await page.keyboard.press("n");
    await pick(page, type);
    if (relationship) {
      await page.getByRole("checkbox", { name: relationship, exact: true }).check();
      await finish(page, "Connect");
    }
    await expectSelected(box(page, type));
  };
  const terminateAndApply = async (...relationships: string[]) => {
    await showTab(page, "Relationships");
    for (const name of relationships) await page.getByLabel(`Terminate ${name}`).check();
    await finish(page);
  };

  await test.step("make some data", async () => {
    await open();
    await page.getByRole("button", { name: "Start with an empty flow" }).click();
    await page.mouse.dblclick(600, 200);
    await pick(page, "GenerateFlowFile");
    await box(page, "GenerateFlowFile").dblclick();
    await field(page, "Custom Text").fill(orders);
    await showTab(page, "Scheduling");
    await field(page, "Run Schedule").fill("10 sec");
    await finish(page);
  });

  await test.step("look at the data", async () => {
    await box(page, "GenerateFlowFile").click();
    await addNext("SplitJson");
    await fromMenu(page, box(page, "GenerateFlowFile"), "Run once");
    await expect(queued(wire(page, "GenerateFlowFile", "SplitJson"))).toContainText(/^1/);
    await queued(wire(page, "GenerateFlowFile", "SplitJson")).dblclick();
    await topDialog(page).getByRole("option").click();
    await expect(field(page, "Content")).toContainText('"total": 250');
    await finish(page, "Done");
  });

  await test.step("split the list", async () => {
    await box(page, "SplitJson").dblclick();
    await field(page, "JsonPath Expression").fill("$");
    await press(page, "Preview");
    await expect(topDialog(page)).toContainText("1 of 4");
    await terminateAndApply("original", "failure");
  });

  await test.step("copy values into attributes", async () => {
    await addNext("EvaluateJsonPath", "split");
    await box(page, "EvaluateJsonPath").dblclick();
    await choose(page, "Destination", "flowfile-attribute");
    await addNamed(page, "property", "total", "$.total");
    await addNamed(page, "property", "filename", "$.id");
    await terminateAndApply("unmatched", "failure");
  });

  await test.step("pick the big orders", async () => {
    await addNext("RouteOnAttribute", "matched");
    await page.keyboard.press("1");
    for (const name of ["SplitJson", "EvaluateJsonPath"]) await fromMenu(page, box(page, name), "Start");
    await expect(queued(wire(page, "EvaluateJsonPath", "RouteOnAttribute"))).toContainText(/^3/);
    await box(page, "RouteOnAttribute").dblclick();
    await addNamed(page, "property", "big", "${total:gt(100)}");
    await expect(row(page, "big").getByRole("status")).toContainText("= false");
    await terminateAndApply("unmatched");
  });

  await test.step("write the files", async () => {
    await addNext("PutFile", "big");
    await box(page, "PutFile").dblclick();
    await field(page, "Directory").fill("big-orders");
    await choose(page, "Conflict Resolution Strategy", /^replace/);
    await terminateAndApply("success", "failure");
    await page.mouse.click(EMPTY_CANVAS.x, EMPTY_CANVAS.y);
    await operate(page, "Start").click();
    await expect.poll(written).toEqual(["2", "3"]);
    expect(guide).toContain(await readFile(join(server.folder, "big-orders/2"), "utf8"));
  });

  await test.step("change it while it runs", async () => {
    await box(page, "RouteOnAttribute").dblclick();
    await field(page, "big").fill("${total:gt(10)}");
    await finish(page);
    await expect.poll(written).toEqual(["1", "2", "3"]);
    await page.keyboard.press("Control+z");
    const big = async () =>
      (await api.get<Schema<"ProcessorsEntity">>("/process-groups/root/processors")).processors.find(
        ({ component }) => component.name === "RouteOnAttribute",
      )?.component.config.properties.big;
    await expect.poll(big).toBe("${total:gt(100)}");
    await page.mouse.click(EMPTY_CANVAS.x, EMPTY_CANVAS.y);
    await operate(page, "Stop").click();
    await expect.poll(() => api.get("/process-groups/root")).toMatchObject({ stoppedCount: 5 });
  });
});
