import { addGrid } from "../tests/canvas/support";
import { box } from "../tests/support/canvas";
import { test } from "../tests/support/test";
import { measure, report } from "./measure";

const GROUPS = 20;
const PROCESSORS = 1000;
const FRAMES = 60;

test(`the summary of ${GROUPS * PROCESSORS} processors`, async ({ page, open, api }) => {
  for (let index = 0; index < GROUPS; index++) {
    const group = await api.add("process-groups", { name: `Group ${index}`, position: { x: 0, y: 200 * index } });
    await addGrid(api, PROCESSORS, group.id);
  }
  await open();
  await box(page, "Group 0").waitFor();
  const time = async (what: string, act: () => Promise<unknown>, firstName: string) => {
    const isShown = (name: string) => document.querySelector("[data-field=Name]")?.textContent === name;
    report(what, await measure(page, () => act().then(() => page.waitForFunction(isShown, firstName))));
  };
  await time("opening", () => page.getByRole("link", { name: "Summary" }).click(), "Step 0");
  await time("sorting by name", () => page.locator('[aria-label="Sort by Name"]').click(), "Step 999");

  await page.mouse.move(700, 600);
  const scrolling = await measure(page, async () => {
    for (let frame = 0; frame < FRAMES; frame++) {
      await page.mouse.wheel(0, frame < FRAMES / 2 ? 100 : -100);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  });
  report("a step of scrolling", scrolling, FRAMES);
  await time("filtering", () => page.locator('[aria-label="Filter"]').fill("step 12"), "Step 129");
});
