import type { Page } from "@playwright/test";
import { addGrid } from "../tests/canvas/support";
import { box } from "../tests/support/canvas";
import { test } from "../tests/support/test";

const PROCESSORS = 1000;
const PAN_STEPS = 60;

/** How long some work takes, and how much of that the page's main thread computes, in milliseconds. */
async function measure(page: Page, work: () => Promise<unknown>) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0);
  };
  const [busyBefore, start] = [await busy(), performance.now()];
  await work();
  return { elapsed: performance.now() - start, busy: (await busy()) - busyBefore };
}

test(`opening and panning a group of ${PROCESSORS} processors`, async ({ page, open, api }) => {
  const group = await api.add("process-groups", { name: "Large" });
  await addGrid(api, PROCESSORS, group.id);
  await open();
  await box(page, "Large").click();

  const opening = await measure(page, async () => {
    await page.keyboard.press("Enter");
    await page.waitForFunction((count) => document.querySelectorAll(".react-flow__node").length === count, PROCESSORS);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  });
  console.log(`open: ${opening.elapsed.toFixed(0)} ms, of which the page computes ${opening.busy.toFixed(0)} ms`);

  for (const zoomSteps of [0, 6, 3, 3, 2]) {
    for (let step = 0; step < zoomSteps; step++) await page.keyboard.press("=");
    await page.mouse.move(200, 400);
    await page.mouse.down({ button: "middle" });
    const { busy } = await measure(page, () => page.mouse.move(1000, 500, { steps: PAN_STEPS }));
    await page.mouse.move(200, 400);
    await page.mouse.up({ button: "middle" });
    const zoom = await page.getByRole("button", { name: "Actual size" }).innerText();
    console.log(`pan at ${zoom}: the page computes ${(busy / PAN_STEPS).toFixed(1)} ms a frame`);
  }
});
