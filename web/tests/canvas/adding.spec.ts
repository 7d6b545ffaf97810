import {
  answerName,
  box,
  choose,
  connectWith,
  drag,
  dragBox,
  dragIn,
  drawWire,
  expectSelected,
  fromMenu,
  pointOf,
  rectOf,
  tool,
  wire,
} from "../support/canvas";
import { expect, test } from "../support/test";
import { addPair, EMPTY_LEFT, flowOf, linksOf } from "./support";

test("each kind of component is dragged in, and has NiFi's size", async ({ page, open }) => {
  await open();
  await page.getByRole("button", { name: "Start with an empty flow" }).click();
  await dragIn(page, "GetFile", { x: 300, y: 300 });
  expect(await rectOf(box(page, "GetFile"))).toMatchObject({ width: 352, height: 128 });
  expect((await pointOf(box(page, "GetFile"))).x).toBeCloseTo(300, -1);

  for (const [noun, y, size] of [
    ["input port", 200, { width: 240, height: 48 }],
    ["output port", 300, { width: 240, height: 48 }],
    ["group", 500, { width: 384, height: 176 }],
  ] as const) {
    await drag(page, tool(page, noun), { x: 800, y });
    await answerName(page, `My ${noun}`);
    expect(await rectOf(box(page, `My ${noun}`))).toMatchObject(size);
  }
  await drag(page, tool(page, "funnel"), { x: 300, y: 500 });
  expect(await rectOf(box(page, "funnel"))).toMatchObject({ width: 48, height: 48 });
  await drag(page, tool(page, "label"), { x: 300, y: 700 });
  await page.getByRole("dialog").getByRole("textbox").first().fill("A note");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(box(page, "A note")).toHaveText("A note");
});

test("a double-click adds a processor that is found by what it does", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await box(page, "Make").waitFor();
  await page.mouse.dblclick(EMPTY_LEFT.x, EMPTY_LEFT.y);
  await page.getByRole("combobox").fill("gzip");
  await page.getByRole("option", { name: /^CompressContent/ }).click();
  await expectSelected(box(page, "CompressContent"));
});

test("a wire is drawn to a box, to nothing, and back to its own box", async ({ page, open, api }) => {
  await api.addProcessor("GenerateFlowFile", { name: "Make" });
  await api.addProcessor("UpdateAttribute", { name: "Tag", y: 300 });
  await open();
  await drawWire(page, "Make", box(page, "Tag"));
  await expect(wire(page, "Make", "Tag")).toContainText("success");

  await drawWire(page, "Tag", EMPTY_LEFT);
  await choose(page, "PutFile");
  await connectWith(page, "success");
  await expectSelected(box(page, "PutFile"));

  await drawWire(page, "PutFile", { x: 220, y: 700 }, box(page, "PutFile"));
  await connectWith(page, "failure");
  await expect(wire(page, "PutFile", "PutFile")).toContainText("failure");
  expect(await linksOf(api)).toEqual(["Make -> Tag", "PutFile -> PutFile", "Tag -> PutFile"]);
});

test("a wire into a processor that takes no input is refused", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await drawWire(page, "Log", box(page, "Make"));
  await expect(page.getByRole("alert")).toContainText("Nothing can lead from here into Make");
  expect(await linksOf(api)).toEqual(["Make -> Log"]);
});

test("a processor that is dropped on a wire is spliced in, as one step of undo", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await dragIn(page, "ReplaceText", wire(page, "Make", "Log"));
  expect(await linksOf(api)).toEqual(["Make -> ReplaceText", "ReplaceText -> Log"]);
  await expect(wire(page, "ReplaceText", "Log")).toContainText("success");
  await page.keyboard.press("Control+z");
  await expect(box(page, "ReplaceText")).toBeHidden();
  expect(await linksOf(api)).toEqual(["Make -> Log"]);
});

test("a loose processor is dragged onto a wire, and deleted out of it again", async ({ page, open, api }) => {
  await addPair(api);
  await api.addProcessor("UpdateAttribute", { name: "Tag", x: 500, y: 240 });
  await open();
  await dragBox(page, "Tag", wire(page, "Make", "Log"));
  await expect(wire(page, "Tag", "Log")).toBeVisible();
  expect(await linksOf(api)).toEqual(["Make -> Tag", "Tag -> Log"]);
  await fromMenu(page, box(page, "Tag"), "Delete and rejoin");
  await expect.poll(() => linksOf(api)).toEqual(["Make -> Log"]);
});

test("a wire is bent, straightened, led elsewhere and deleted", async ({ page, open, api }) => {
  await addPair(api);
  await api.addProcessor("LogAttribute", { name: "Other", x: 400, y: 480 });
  await open();
  const label = wire(page, "Make", "Log");
  const bends = async () => (await flowOf(api)).connections[0]?.bends.length;

  const onLine = await pointOf(label, { x: 0, y: -100 });
  await page.mouse.dblclick(onLine.x, onLine.y);
  await expect.poll(bends).toBe(1);
  await drag(page, label, EMPTY_LEFT);
  await expect.poll(async () => (await flowOf(api)).connections[0]?.bends[0]?.x).toBeLessThan(0);
  await fromMenu(page, label, "Straighten");
  await expect.poll(bends).toBe(0);

  await drag(page, page.getByTitle("Drag to another component"), box(page, "Other"));
  await wire(page, "Make", "Other").click();
  expect(await linksOf(api)).toEqual(["Make -> Other"]);
  await page.keyboard.press("Delete");
  await expect.poll(() => linksOf(api)).toEqual([]);
});

test("a funnel is dropped on a wire, and Escape gives up a wire", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await box(page, "Log").hover();
  await page.mouse.down();
  await page.mouse.move(EMPTY_LEFT.x, EMPTY_LEFT.y, { steps: 3 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await drag(page, tool(page, "funnel"), wire(page, "Make", "Log"));
  await expect(wire(page, "a funnel", "Log")).toBeVisible();
  expect(await linksOf(api)).toHaveLength(2);
});

test("wires lead into and out of a group's ports", async ({ page, open, api }) => {
  await api.addProcessor("GenerateFlowFile", { name: "Make" });
  await api.addProcessor("LogMessage", { name: "Log", y: 520 });
  const { id } = await api.add("process-groups", { name: "Inner", position: { x: 0, y: 240 } });
  await api.add("input-ports", { name: "in" }, id);
  await api.add("output-ports", { name: "out" }, id);
  await open();
  await drawWire(page, "Make", box(page, "Inner"));
  await connectWith(page, "success");
  await drawWire(page, "Inner", box(page, "Log"));
  await page.getByRole("button", { name: "Connect", exact: true }).click();
  await expect(wire(page, "Make", "Inner")).toContainText("to in");
  await expect(wire(page, "Inner", "Log")).toContainText("from out");
  expect(await linksOf(api)).toEqual(["Make -> in", "out -> Log"]);
});
