import { addGrid } from "../tests/canvas/support";
import { box, expectSelected, pointOf } from "../tests/support/canvas";
import { expect, test } from "../tests/support/test";
import { measure, report } from "./measure";

const PROCESSORS = 1000;
const FRAMES = 60;

test(`opening and panning a group of ${PROCESSORS} processors`, async ({ page, open, api }) => {
  const group = await api.add("process-groups", { name: "Large" });
  const ids = await addGrid(api, PROCESSORS, group.id);
  await open();
  await box(page, "Large").click();

  const opening = await measure(page, async () => {
    await page.keyboard.press("Enter");
    await page.waitForFunction((count) => document.querySelectorAll(".react-flow__node").length === count, PROCESSORS);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  });
  report("opening", opening);

  for (const zoomSteps of [0, 4, 3, 2, 3, 3]) {
    for (let step = 0; step < zoomSteps; step++) await page.keyboard.press("=");
    await page.mouse.move(200, 400);
    await page.mouse.down({ button: "middle" });
    const panning = await measure(page, () => page.mouse.move(1000, 500, { steps: FRAMES }));
    await page.mouse.move(200, 400);
    await page.mouse.up({ button: "middle" });
    const zoom = await page.getByRole("button", { name: "Actual size" }).innerText();
    report(`a frame of a pan at ${zoom}`, panning, FRAMES);
  }

  await open(`/groups/${group.id}?select=${ids[500]}`);
  await expectSelected(box(page, "Step 500"));
  const grip = await pointOf(box(page, "Step 500"), { x: 0, y: -40 });
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  const dragging = await measure(page, () => page.mouse.move(grip.x + 300, grip.y + 100, { steps: FRAMES }));
  expect((await pointOf(box(page, "Step 500"))).x).toBeGreaterThan(grip.x + 250);
  report("a frame of dragging a box", dragging, FRAMES);
});
