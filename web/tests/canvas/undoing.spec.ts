import { answerName, box, dragBox, dragIn, expectSelected, fromMenu, operate, rectOf, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addChain, addPair, EMPTY_LEFT, flowOf, processorNamed } from "./support";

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

test("each kind of edit is one step, back and forth", async ({ page, open, api }) => {
  await addChain(api);
  await open();
  const press = (key: string) => page.keyboard.press(key);
  async function drawing() {
    const { processors, processGroups, funnels, connections } = await flowOf(api);
    const boxes = [...processors, ...processGroups, ...funnels].map(({ id, component, position }) => [
      id,
      "name" in component && component.name,
      "style" in component && component.style,
      position,
    ]);
    const wires = connections.map(({ id, destinationId, bends }) => [id, destinationId, bends]);
    return [...boxes, ...wires].map((facts) => JSON.stringify(facts)).sort();
  }
  const edits = [
    () => fromMenu(page, box(page, "Tag"), "Delete and rejoin"),
    () => dragIn(page, "ReplaceText", wire(page, "Make", "Log")),
    () => press("F2").then(() => answerName(page, "Rewrite")),
    () => press("Shift+C").then(() => page.getByRole("button", { name: "Pink" }).click()),
    () => press("Shift+L"),
    () => press("Control+g").then(() => answerName(page, "Inner")),
    () => expectSelected(box(page, "Inner")).then(() => press("Control+d")),
    () => fromMenu(page, box(page, "Make"), "Delete"),
  ];
  const steps = [await drawing()];
  for (const edit of edits) {
    await edit();
    await expect.poll(drawing).not.toEqual(steps.at(-1));
    steps.push(await drawing());
  }
  for (const step of steps.toReversed().slice(1)) {
    await press("Control+z");
    await expect.poll(drawing).toEqual(step);
  }
  for (const step of steps.slice(1)) {
    await press("Control+y");
    await expect.poll(drawing).toEqual(step);
  }
});
