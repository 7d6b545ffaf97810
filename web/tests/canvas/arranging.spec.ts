import { answerName, box, drag, dragBox, fromMenu, pointOf, rectOf, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addChain, addPair, flowOf, linksOf, processorNamed } from "./support";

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
