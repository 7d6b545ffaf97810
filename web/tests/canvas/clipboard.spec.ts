import { box, expectSelected, fromMenu, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addPair, EMPTY_LEFT, EMPTY_RIGHT, flowOf, linksOf, processorNamed } from "./support";

test("copy writes NiFi's clipboard JSON, and paste reads it", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await box(page, "Make").waitFor();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+c");
  await expect(page.getByRole("alert")).toContainText("Copied 2 components");
  const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(copied.processors).toContainEqual(
    expect.objectContaining({ type: "org.apache.nifi.processors.standard.LogMessage" }),
  );

  await page.mouse.move(EMPTY_LEFT.x, 150);
  await page.keyboard.press("Control+v");

  await expect.poll(() => linksOf(api)).toEqual(["Make -> Log", "Make -> Log"]);
});

test("what NiFi put on the clipboard is pasted, and other text is refused", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  const putOnClipboard = (text: string) => page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await box(page, "Make").waitFor();
  await putOnClipboard("a shopping list");
  await page.keyboard.press("Control+v");
  await expect(page.getByRole("alert")).toContainText("The clipboard holds no components");

  const processor = {
    identifier: "0b6f3c1e-0193-1000-8000-000000000001",
    name: "From NiFi",
    type: "org.apache.nifi.processors.standard.LogMessage",
    bundle: { group: "org.apache.nifi", artifact: "nifi-standard-nar", version: "2.3.0" },
    position: { x: 5000, y: 5000 },
    properties: { "log-message": "hello" },
  };
  await putOnClipboard(JSON.stringify({ id: "0b6f3c1e-0193-1000-8000-000000000002", processors: [processor] }));
  await fromMenu(page, EMPTY_LEFT, "Paste");
  await expectSelected(box(page, "From NiFi"));
  expect(Object.values((await processorNamed(api, "From NiFi"))?.config.properties ?? {})).toContain("hello");
});

test("a duplicate stands beside its original, and a deletion is undone with its wires", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await fromMenu(page, box(page, "Log"), "Delete");
  await expect(wire(page, "Make", "Log")).toBeHidden();
  await page.keyboard.press("Control+z");
  await expect(wire(page, "Make", "Log")).toBeVisible();
  await page.mouse.click(EMPTY_RIGHT.x, EMPTY_RIGHT.y);
  await box(page, "Log").click();
  await page.keyboard.press("Control+d");
  await expect
    .poll(async () => (await flowOf(api)).processors.map(({ position }) => position))
    .toContainEqual({ x: 416, y: 480 });
});

test("a duplicate keeps its original's secret", async ({ page, open, api }) => {
  await api.addProcessor("InvokeHTTP", { properties: { "Request Password": "open sesame" } });
  await open();
  await fromMenu(page, box(page, "InvokeHTTP"), "More", "Duplicate");
  const passwords = async () =>
    (await flowOf(api)).processors.map(({ component }) => component.config.properties["Request Password"]);
  await expect.poll(passwords).toEqual(["********", "********"]);
});
