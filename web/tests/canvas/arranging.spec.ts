import {
  answerName,
  box,
  drag,
  dragBox,
  expectSelected,
  fromMenu,
  operate,
  pointOf,
  rectOf,
  wire,
} from "../support/canvas";
import { expect, test } from "../support/test";
import { addChain, addPair, EMPTY_LEFT, EMPTY_RIGHT, flowOf, linksOf, processorNamed } from "./support";

test("a move is saved, undone and redone", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  const x = async () => (await processorNamed(api, "Make"))?.position.x;
  const before = await rectOf(box(page, "Make"));
  await dragBox(page, "Make", EMPTY_LEFT);
  await expect.poll(x).toBeLessThan(-400);
  await operate(page, "Undo").click();
  await expect(page.getByRole("alert")).toContainText("Undone: Move Make");
  await expect.poll(() => rectOf(box(page, "Make"))).toEqual(before);
  await page.keyboard.press("Control+Shift+z");
  await expect.poll(x).toBeLessThan(-400);
});

test("a selection by rectangle is aligned, spaced and moved together", async ({ page, open, api }) => {
  await addChain(api);
  await open();
  const positions = async () =>
    (await flowOf(api)).processors.map(({ position }) => position).sort((a, b) => a.y - b.y);
  await box(page, "Make").waitFor();
  await page.keyboard.down("Shift");
  await drag(page, { x: 300, y: 125 }, { x: 1100, y: 850 });
  await page.keyboard.up("Shift");
  await fromMenu(page, box(page, "Tag"), "Align", "Align in a column");
  await page.keyboard.press("Shift+V");
  await expect.poll(positions).toEqual([0, 240, 480].map((y) => ({ x: 40, y })));
  await dragBox(page, "Tag", await pointOf(box(page, "Tag"), { x: 200, y: 0 }));
  await expect.poll(async () => (await positions()).filter(({ x }) => x > 200).length).toBe(3);
});

test("the automatic layout puts a chain in a column", async ({ page, open, api }) => {
  await addChain(api);
  await open();
  await page.getByRole("button", { name: "Lay out automatically" }).click();
  await expect.poll(async () => (await flowOf(api)).processors.map(({ position }) => position.x)).toEqual([0, 0, 0]);
  const [make, tag] = [await rectOf(box(page, "Make")), await rectOf(box(page, "Tag"))];
  expect(tag.y).toBeGreaterThan(make.y + make.height);
});

test("a processor is coloured and renamed, and a label resized", async ({ page, open, api }) => {
  await addPair(api);
  await api.add("labels", { label: "Note", position: { x: 400, y: 200 }, width: 160, height: 80 });
  await open();
  await fromMenu(page, box(page, "Make"), "Change colour");
  await page.getByRole("button", { name: "Green" }).click();
  await expect(box(page, "Make").locator("[data-coloured]")).toBeVisible();
  await page.keyboard.press("F2");
  await answerName(page, "Source");
  await expect
    .poll(async () => (await processorNamed(api, "Source"))?.style)
    .toEqual({ "background-color": "#b9ecbf" });

  await box(page, "Note").click();
  const grip = page.getByTitle("Drag to resize");
  await drag(page, grip, await pointOf(grip, { x: 80, y: 40 }));
  await expect.poll(async () => (await flowOf(api)).labels[0]?.dimensions).toEqual({ width: 240, height: 120 });
});

test("a selection becomes a group with ports, which is entered and left", async ({ page, open, api }) => {
  await addChain(api);
  await open();
  await box(page, "Tag").click();
  await box(page, "Log").click({ modifiers: ["Shift"] });
  await page.keyboard.press("Control+g");
  await answerName(page, "Inner");
  await expect(wire(page, "Make", "Inner")).toBeVisible();

  await box(page, "Inner").dblclick();
  await expect(wire(page, "Tag", "Log")).toBeVisible();
  const crumbs = page.getByRole("navigation", { name: "Breadcrumbs" });
  await expect(crumbs).toContainText("Inner");
  await crumbs.getByRole("link").click();
  await box(page, "Make").waitFor();
  await page.keyboard.press("Control+z");
  await expect.poll(() => linksOf(api)).toEqual(["Make -> Tag", "Tag -> Log"]);
});

test("a box is dropped into a group, and moved out again", async ({ page, open, api }) => {
  await api.addProcessor("LogMessage", { name: "Log" });
  await api.add("process-groups", { name: "Inner", position: { x: 0, y: 300 } });
  await open();
  await dragBox(page, "Log", box(page, "Inner"));
  await expect(box(page, "Log")).toBeHidden();
  await box(page, "Inner").dblclick();
  await fromMenu(page, box(page, "Log"), "More", "Move to the parent group");
  await expect(page.getByText("Nothing here yet")).toBeVisible();
  expect(await processorNamed(api, "Log")).toBeDefined();
});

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

test("undo goes to the group of the edit", async ({ page, open, api }) => {
  const inner = await api.add("process-groups", { name: "Inner" });
  await addPair(api, inner.id);
  await open();
  await box(page, "Inner").waitFor();
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("alert")).toContainText("Undone");
  await expect(box(page, "Make")).toBeVisible();
  await expect(wire(page, "Make", "Log")).toBeHidden();
});
