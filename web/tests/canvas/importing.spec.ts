import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { box, figure, fromMenu, operate, rectOf, status } from "../support/canvas";
import { expect, test } from "../support/test";
import { addPair, EMPTY_LEFT } from "./support";

const definition = JSON.stringify({
  flowContents: {
    identifier: "5d1c7a52-0193-1000-8000-000000000001",
    name: "From NiFi",
    processors: [
      { name: "Known", type: "org.apache.nifi.processors.standard.GenerateFlowFile", y: 0 },
      { name: "Unknown", type: "com.example.Mystery", y: 232 },
    ].map(({ y, ...processor }, index) => ({
      ...processor,
      identifier: `5d1c7a52-0193-1000-8000-00000000001${index}`,
      bundle: { group: "org.apache.nifi", artifact: "nifi-standard-nar", version: "2.3.0" },
      position: { x: 0, y },
      scheduledState: "RUNNING",
      autoTerminatedRelationships: ["success"],
    })),
  },
});

async function dropFile(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text] as const,
  );
  await page
    .getByRole("region", { name: "Canvas" })
    .dispatchEvent("drop", { dataTransfer, clientX: EMPTY_LEFT.x, clientY: EMPTY_LEFT.y });
}

test("the first screen's example that needs nothing runs at once", async ({ page, open }) => {
  await open();
  await page.getByRole("button", { name: "Sort orders" }).click();
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" })).toContainText("Sort orders");
  await operate(page, "Start").click();
  await expect(figure(box(page, "Find large orders"), "In")).toHaveText(/^[1-9]/);
});

test("undoing an example leaves its group", async ({ page, open }) => {
  await open();
  await page.getByRole("button", { name: "Sort orders" }).click();
  await box(page, "Find large orders").waitFor();
  await operate(page, "Undo").click();
  // The top group greets as new if it is already empty when it is drawn.
  await expect(page.getByText(/Nothing here yet|Welcome to Millrace/)).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" })).not.toContainText("Sort orders");
});

for (const [example, lack] of [
  ["Sort logs", "examples/sample-logs"],
  ["Error digest", "localhost:8080"],
]) {
  test(`the example ${example} opens with what it relies on`, async ({ page, open }) => {
    await open();
    await page.getByRole("button", { name: example }).click();
    await expect(page.getByRole("dialog", { name: `Set up ${example}` })).toContainText(lack);
  });
}

test("the first screen imports a chosen file", async ({ page, open }) => {
  await open();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Import a flow" }).click();
  await (await chooser).setFiles({ name: "flow.json", mimeType: "application/json", buffer: Buffer.from(definition) });
  await expect(page.getByRole("dialog")).toContainText("Unknown");
});

test("a dropped NiFi file arrives stopped, as it was drawn", async ({ page, open }) => {
  await open();
  await dropFile(page, "flow.json", definition);
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await box(page, "From NiFi").dblclick();
  await expect(status(box(page, "Known"), "Stopped")).toBeVisible();
  await expect(status(box(page, "Unknown"), "Invalid")).toBeVisible();
  expect((await rectOf(box(page, "Unknown"))).y - (await rectOf(box(page, "Known"))).y).toBe(232);
});

test("a file that is no flow is refused by name", async ({ page, open, allowConsoleError }) => {
  allowConsoleError(/400.*upload/);
  await open();
  await dropFile(page, "notes.json", "{ not a flow");
  await expect(page.getByRole("alert")).toContainText("notes.json");
});

test("a group is downloaded as a flow definition", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await box(page, "Make").waitFor();
  const download = page.waitForEvent("download");
  await fromMenu(page, EMPTY_LEFT, "More", "Download for NiFi (JSON)");
  const { flowContents } = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(flowContents.processors).toHaveLength(2);
});
