import type { Page } from "@playwright/test";
import { press, showTab, topDialog } from "../forms/support";
import { box } from "../support/canvas";
import { expect, test } from "../support/test";
import { awaitEvents, button, DELIVER, DISCARD, lines, listed, runChain, SHOUT, SPLIT } from "./support";

const MERGE = { type: "MergeContent", name: "Merge", properties: { "Merge Strategy": "Defragment" }, onward: "merged" };

const graph = (page: Page) => page.getByRole("region", { name: "Lineage graph" });
const flowFiles = (page: Page) => graph(page).getByTitle("The events of");
const card = (page: Page, name: string) => graph(page).locator(".react-flow__node", { has: button(page, name) });

test("a lineage expands through a fork and a join, and its slider goes back in time", async ({
  page,
  api,
  open,
  server,
}) => {
  await runChain({ api, server }, [SPLIT, SHOUT, MERGE, DELIVER], { "a.txt": "tea\nmore tea\nno tea" });
  await awaitEvents(api, { EventType: "DROP", ComponentName: "Deliver" });
  await open("/provenance?type=SEND");
  await listed(page).getByRole("link", { name: "Lineage" }).click();
  await expect(button(page, "JOIN at Merge")).toBeVisible();
  await expect(flowFiles(page)).toHaveCount(1);

  await button(page, "3 parents").press("Enter");
  await expect(button(page, "CONTENT_MODIFIED at Shout")).toHaveCount(3);
  await expect(button(page, "RECEIVE at Read")).toBeAttached();
  await page.reload();
  await expect(flowFiles(page)).toHaveCount(5);

  const slider = page.getByRole("slider", { name: "Time" });
  await slider.press("Home");
  await expect(page.getByRole("status").filter({ hasText: "Event 1 of" })).toContainText("(+0 ms)");
  await expect(card(page, "RECEIVE at Read")).toHaveCSS("opacity", "1");
  await expect(card(page, "FORK at Split")).not.toHaveCSS("opacity", "1");
  await slider.press("ArrowRight");
  await expect(card(page, "FORK at Split")).toHaveCSS("opacity", "1");
  await expect(page).toHaveURL(/until=/);
  await page.reload();
  await expect(slider).toHaveAttribute("aria-valuenow", "1");

  await button(page, "FORK at Split").click();
  await expect(topDialog(page)).toContainText("Children (3)");
  await press(page, "Done");
  await button(page, "3 parents").press("Enter");
  await expect(flowFiles(page)).toHaveCount(1);
});

test("any child of a split of 100,000 is a few keys away", async ({ page, api, open, server }) => {
  await runChain({ api, server }, [SPLIT, DISCARD], { "lines.txt": lines(100_000) });
  await awaitEvents(api, { EventType: "DROP", "fragment.index": "100000" });
  const [fork] = await awaitEvents(api, { EventType: "FORK" });
  await open(`/lineage/${fork.flowFileUuid}`);
  await button(page, "100,000 children").click();
  await expect(flowFiles(page)).toHaveCount(7);
  const number = page.getByRole("textbox", { name: "Show children from number" });
  await button(page, "Next children").click();
  await expect(number).toHaveValue("7");
  await number.fill("100000");
  await number.press("Enter");
  await expect(flowFiles(page)).toHaveCount(2);
  await button(page, "DROP at Discard").click();
  await showTab(page, "Content");
  await expect(topDialog(page)).toContainText("line 100000");
});

test("the middle of a long loop is folded", async ({ page, api, open, server }) => {
  const count = { type: "UpdateAttribute", name: "Count", properties: { n: "${n:replaceNull(0):plus(1)}" } };
  const check = { type: "RouteOnAttribute", name: "Check", properties: { again: "${n:lt(200)}" }, onward: "unmatched" };
  const { ids, put } = await runChain({ api, server }, [count, check, DELIVER], {});
  const at = (index: number) => ({ id: ids[index] ?? "", component: {} });
  await api.connect(at(2), at(1), ["again"]);
  await put({ "a.txt": "tea" });
  const [drop] = await awaitEvents(api, { EventType: "DROP", ComponentName: "Deliver" });
  await open(`/lineage/${drop.flowFileUuid}`);
  await expect(button(page, "SEND at Deliver")).toBeAttached();
  await expect(graph(page).getByRole("button", { name: / at / })).toHaveCount(21);
  await graph(page).getByRole("link", { name: "382 more events" }).press("Enter");
  await expect(page.getByText("403 events")).toBeVisible();
});

test("the path lights up on the canvas, which leads back", async ({ page, api, open, server }) => {
  await api.addProcessor("LogAttribute", { name: "Aside", x: 500 });
  await runChain({ api, server }, [SHOUT, DELIVER], { "a.txt": "tea" });
  const [drop] = await awaitEvents(api, { EventType: "DROP" });
  await open(`/lineage/${drop.flowFileUuid}`);
  await button(page, "Show the path on the canvas").click();
  await expect(page.getByText("The path of a.txt")).toBeVisible();
  for (const name of ["Read", "Shout", "Deliver"])
    await expect(box(page, name).locator("[data-lit=true]")).toBeVisible();
  await expect(box(page, "Aside").locator("[data-lit=false]")).toBeVisible();
  await button(page, "Back to the lineage").click();
  await expect(button(page, "SEND at Deliver")).toBeVisible();
});

test("a link to an unknown FlowFile says so", async ({ page, open }) => {
  await open("/lineage/00000000-0000-4000-8000-000000000000");
  await expect(page.getByText("No event of this FlowFile is in the history")).toBeVisible();
});
