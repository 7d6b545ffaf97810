import { box, choose, drag, expectSelected, fromMenu, rectOf, status, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { addGrid, addPair, EMPTY_LEFT, linksOf, processorNamed } from "./support";

test("search leads to a component in another group", async ({ page, open, api }) => {
  const { id: groupId } = await api.add("process-groups", { name: "Inner" });
  await addPair(api, groupId);
  await api.addProcessor("PutFile", { name: "Far away", groupId, x: 9000, properties: { Directory: "/srv/needle" } });
  await open();
  await box(page, "Inner").waitFor();
  await page.keyboard.press("/");
  await choose(page, "needle");
  await expectSelected(box(page, "Far away"));
  await expect(box(page, "Far away")).toBeInViewport({ ratio: 1 });
});

test("a link to a component leads there through the login", async ({ page, open, api }) => {
  const { id: groupId } = await api.add("process-groups", { name: "Inner" });
  const { log } = await addPair(api, groupId);
  const route = `/groups/${groupId}?select=${log.id}`;
  await open(route);
  await expectSelected(box(page, "Log"));
  await fromMenu(page, box(page, "Log"), "More", "Copy link");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain(route);
});

test("a link to a group that is gone offers the way back", async ({ page, open, allowConsoleError }) => {
  allowConsoleError(/404/);
  await open("/groups/00000000-0000-4000-8000-000000000000");
  await page.getByRole("button", { name: "Go to the top of the flow" }).click();
  await expect(page.getByRole("region", { name: "Welcome" })).toBeVisible();
});

test("a flow is built and started with the keyboard alone", async ({ page, open, api }) => {
  await open();
  await page.getByRole("button", { name: "Start with an empty flow" }).press("Enter");
  for (const [key, type] of [
    ["a", "GenerateFlowFile"],
    ["n", "UpdateAttribute"],
  ] as const) {
    await page.keyboard.press(key);
    await choose(page, type);
    await expectSelected(box(page, type));
  }
  await page.keyboard.press("f");
  await expectSelected(box(page, "funnel"));
  await page.keyboard.press("ArrowDown");
  await expectSelected(box(page, "UpdateAttribute"));
  await page.keyboard.press("c");
  await choose(page, "Funnel");
  await expect(page.getByRole("checkbox", { name: "success" })).toBeChecked();
  await page.keyboard.press("Enter");
  await expect(wire(page, "UpdateAttribute", "a funnel")).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await linksOf(api)).toHaveLength(2);

  const x = async () => (await processorNamed(api, "UpdateAttribute"))?.position.x;
  const before = (await x()) ?? 0;
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("Shift+ArrowRight");
  await expect.poll(x).toBe(before + 32);

  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+Enter");
  await expect(status(box(page, "GenerateFlowFile"), "Running")).toBeVisible();
});

test("Tab reaches boxes and wires, and Enter opens them", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await box(page, "Make").click();
  await page.keyboard.press("Tab");
  await expectSelected(box(page, "Log"));
  await page.keyboard.press("Tab");
  await expect(wire(page, "Make", "Log")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/dialog=connection/);
});

test("the palette runs commands, and the theme is remembered", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await box(page, "Log").click();
  await page.keyboard.press("Control+k");
  await choose(page, "Disable");
  await expect(status(box(page, "Log"), "Disabled")).toBeVisible();
  await page.keyboard.press("Control+k");
  await choose(page, "dark theme");
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");
  await box(page, "Log").waitFor();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Lay out automatically");
});

test("the view is panned, kept over a reload, and moved by the minimap", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  const left = async () => (await rectOf(box(page, "Make"))).x;
  const fitted = await left();
  await drag(page, EMPTY_LEFT, { ...EMPTY_LEFT, x: EMPTY_LEFT.x + 200 });
  await expect.poll(left).toBe(fitted + 200);
  await expect.poll(() => page.evaluate(() => sessionStorage.length)).toBeGreaterThan(0);
  await page.reload();
  expect(await left()).toBe(fitted + 200);
  await page.keyboard.press("1");
  await expect.poll(left).toBe(fitted);
  await page.getByRole("img", { name: "Minimap" }).click({ position: { x: 80, y: 60 } });
  await expect.poll(left).toBeGreaterThan(fitted + 100);
});

test("of a large group only what is in view is drawn", async ({ page, open, api }) => {
  const ids = await addGrid(api, 1000);
  await open(`/groups/root?select=${ids[512]}`);
  await expect(box(page, "Step 512")).toContainText("UpdateAttribute");
  expect(await page.locator(".react-flow__node").count()).toBeLessThan(30);
});

test("names, labels and colours are shown as text", async ({ page, open, api }) => {
  const markup = "<img src=missing.png><b>bold</b>";
  await api.addProcessor("LogMessage", { name: markup });
  await api.add("labels", {
    label: `${markup}!`,
    position: { x: 0, y: 200 },
    width: 300,
    height: 80,
    style: { "background-color": "url(missing.png)" },
  });
  await open();
  await expect(box(page, markup)).toContainText(markup);
  await expect(box(page, `${markup}!`)).toHaveText(`${markup}!`);
  await expect(page.getByRole("main").locator("img")).toHaveCount(0);
});

test("Escape closes a menu, and leaves the selection", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await fromMenu(page, box(page, "Log"));
  await expect(page.getByRole("menu")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("menu")).toBeHidden();
  await expectSelected(box(page, "Log"));
});

test("a click on the canvas closes a menu of the top bar", async ({ page, open, api }) => {
  await addPair(api);
  await open();
  await box(page, "Log").waitFor();
  await page.getByRole("button", { name: "More" }).click();
  await expect(page.getByRole("menuitem", { name: "Counters" })).toBeVisible();
  await page.mouse.click(EMPTY_LEFT.x, EMPTY_LEFT.y);
  await expect(page.getByRole("menu")).toBeHidden();
});

test("the theme follows the system's until one is chosen", async ({ page, open }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await open();
  await expect(page.getByRole("banner")).toHaveCSS("background-color", "rgb(31, 37, 45)");
  await page.getByRole("button", { name: "Use the light theme" }).click();
  await expect(page.getByRole("banner")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});
