import { expect, type Locator, type Page } from "@playwright/test";

type Point = { x: number; y: number };

/** An element's centre, or a point of the window. */
type Place = Locator | Point;

export function box(page: Page, name: string): Locator {
  return page.getByRole("region", { name: "Canvas" }).getByRole("group", { name, exact: true });
}

/** A connection's label. */
export function wire(page: Page, from: string, to: string): Locator {
  return page.getByRole("button", { name: `${from} to ${to}`, exact: true });
}

/** The main number under a heading of a box, such as `In` or `Tasks`. */
export function figure(of: Locator, name: string): Locator {
  return of.locator(`[data-figure="${name}"] b`);
}

export function queued(on: Locator): Locator {
  return on.locator("[data-queue]");
}

export function status(of: Locator, name: string): Locator {
  return of.getByRole("img", { name, exact: true });
}

export async function rectOf(element: Locator): Promise<Point & { width: number; height: number }> {
  await element.waitFor();
  return element.evaluate((node) => node.getBoundingClientRect().toJSON());
}

export async function pointOf(place: Place, shift: Point = { x: 0, y: 0 }): Promise<Point> {
  const { x, y, width, height } = "x" in place ? { ...place, width: 0, height: 0 } : await rectOf(place);
  return { x: x + width / 2 + shift.x, y: y + height / 2 + shift.y };
}

export async function drag(page: Page, from: Place, ...stops: Place[]): Promise<void> {
  const start = await pointOf(from);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  // The first small step only starts the drag.
  await page.mouse.move(start.x + 5, start.y);
  for (const stop of stops) {
    const { x, y } = await pointOf(stop);
    await page.mouse.move(x, y, { steps: 3 });
  }
  await page.mouse.up();
}

/** Moves a box by its heading, since its centre is where a wire starts. */
export async function dragBox(page: Page, name: string, to: Place): Promise<void> {
  const grip = { x: -40, y: -(await rectOf(box(page, name))).height * 0.3 };
  await drag(page, await pointOf(box(page, name), grip), await pointOf(to, grip));
}

export async function drawWire(page: Page, from: string, ...stops: Place[]): Promise<void> {
  await box(page, from).hover();
  await drag(page, box(page, from).getByTitle("Drag to connect"), ...stops);
}

export function tool(page: Page, noun: string): Locator {
  return page.getByRole("toolbar", { name: "Components" }).getByRole("button", { name: `Add ${noun}` });
}

/** Types into the open search list, and takes the best match. */
export async function choose(page: Page, text: string): Promise<void> {
  await page.getByRole("dialog").getByRole("combobox").fill(text);
  await expect(page.getByRole("option", { selected: true })).toContainText(text);
  await page.keyboard.press("Enter");
}

export async function dragIn(page: Page, type: string, to: Place): Promise<void> {
  await drag(page, tool(page, "processor"), to);
  await choose(page, type);
  await expectSelected(box(page, type));
}

export async function answerName(page: Page, name: string): Promise<void> {
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.keyboard.press("Enter");
}

export async function fromMenu(page: Page, on: Place, ...items: string[]): Promise<void> {
  const { x, y } = await pointOf(on);
  await page.mouse.click(x, y, { button: "right" });
  for (const name of items) await page.getByRole("menuitem", { name, exact: true }).click();
}

export function expectSelected(element: Locator): Promise<void> {
  return expect(element).toHaveClass(/\bselected\b/);
}

export function operate(page: Page, name: string): Locator {
  return page.getByRole("toolbar", { name: "Operate" }).getByRole("button", { name, exact: true });
}

/** Answers the dialog that asks which relationship a new connection carries. */
export async function connectWith(page: Page, relationship: string): Promise<void> {
  await page.getByRole("checkbox", { name: relationship }).check();
  await page.getByRole("button", { name: "Connect", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}
