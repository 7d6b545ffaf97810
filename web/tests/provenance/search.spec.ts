import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { finish, press, topDialog } from "../forms/support";
import { box, expectSelected, fromMenu, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import {
  awaitEvents,
  button,
  DELIVER,
  DISCARD,
  delivered,
  LABEL,
  lines,
  listed,
  runChain,
  SHOUT,
  SPLIT,
  select,
} from "./support";

const FILES = { "a.txt": "tea", "b.txt": "more tea", "c.csv": `tea,${"x".repeat(3000)}` };

const count = (page: Page) => page.getByRole("region", { name: "Results" }).getByRole("status");
const input = (page: Page, name: string) =>
  page.getByRole("form", { name: "Search" }).getByLabel(name, { exact: true }).first();

async function search(page: Page, name: string, value: string): Promise<void> {
  await input(page, name).fill(value);
  await page.keyboard.press("Enter");
}

test("each field narrows a search, and the address holds it", async ({ page, api, open, server }) => {
  await open("/provenance");
  await expect(page.getByText("No events yet")).toBeVisible();
  await runChain({ api, server }, [SHOUT, LABEL, DELIVER], FILES);
  const [drop] = await awaitEvents(api, { EventType: "DROP" }, 3);
  await page.reload();
  await expect(count(page)).toHaveText("15 events");
  await expect(page.getByText(/History goes back \d+ \w+, to .* Events take .* of /)).toBeVisible();

  await search(page, "Filename", "*.txt");
  await expect(count(page)).toHaveText("10 events");
  await select(page, "Event type", "SEND");
  await button(page, "Search").click();
  await expect(listed(page)).toHaveText([/SEND.*Deliver.*\.txt/, /SEND.*Deliver.*\.txt/]);
  await button(page, "Exclude: Filename").click();
  await button(page, "Search").click();
  await expect(listed(page)).toHaveText([/SEND.*c\.csv/]);
  await page.reload();
  await expect(listed(page)).toHaveText([/SEND.*c\.csv/]);
  await page.goBack();
  await expect(button(page, "Exclude: Filename")).toHaveAttribute("aria-pressed", "false");
  await expect(count(page)).toHaveText("2 events");

  const afresh = async () => {
    await button(page, "Clear").click();
    await expect(count(page)).toHaveText("15 events");
  };
  await afresh();
  await input(page, "Attribute").fill("kind");
  await search(page, "Value of attribute", "csv");
  await expect(count(page)).toHaveText("3 events");
  await afresh();
  await search(page, "FlowFile uuid", ` ${drop.flowFileUuid} `);
  await expect(listed(page)).toHaveText([/DROP/, /SEND/, /ATTRIBUTES_MODIFIED/, /CONTENT_MODIFIED/, /RECEIVE/]);
  await afresh();
  await search(page, "Least size", "2 KB");
  await expect(count(page)).toHaveText("5 events");
  await afresh();
  await search(page, "Greatest size", "3");
  await expect(count(page)).toHaveText("5 events");
  await afresh();
  await input(page, "Component").fill("Sho");
  await page.getByRole("option", { name: /^Shout/ }).click();
  await select(page, "Time", "The last hour");
  await button(page, "Search").click();
  await expect(count(page)).toHaveText("3 events");
  await select(page, "Time", "Between two times");
  await search(page, "To", "2001-02-03T04:05:06");
  await expect(page.getByText("No event matches")).toBeVisible();
  await expect(input(page, "To")).toHaveValue("2001-02-03T04:05:06");
});

test("a route is found by its relationship, and a bad size is refused", async ({
  page,
  api,
  open,
  server,
  allowConsoleError,
}) => {
  const route = { type: "RouteOnAttribute", name: "Sort", properties: { tables: "${filename:endsWith('.csv')}" } };
  await runChain({ api, server }, [route], FILES);
  await awaitEvents(api, { EventType: "ROUTE" }, 3);
  await open("/provenance?type=ROUTE");
  await search(page, "Relationship", "tables");
  await expect(listed(page)).toHaveText([/ROUTE.*tables.*c\.csv/]);
  allowConsoleError(/400/);
  await search(page, "Least size", "huge");
  await expect(page.getByRole("alert")).toContainText("huge");
});

test("results are filtered, and all that show are replayed", async ({ page, api, open, server }) => {
  const { put } = await runChain({ api, server }, [SHOUT, DELIVER], FILES);
  await awaitEvents(api, { EventType: "DROP" }, 3);
  await open("/provenance?filename=*.txt");
  await select(page, "Filter by component type", "PutFile");
  await expect(count(page)).toHaveText("4 of 8 events");
  await select(page, "Filter by event type", "SEND");
  await select(page, "Filter by component", "Deliver");
  await page.reload();
  await expect(count(page)).toHaveText("2 of 8 events");

  await put({ "late.txt": "not in the results" });
  await awaitEvents(api, { EventType: "DROP" }, 4);
  await rm(join(server.folder, "out"), { recursive: true });
  await button(page, "Replay all").click();
  await expect(topDialog(page).getByRole("status")).toHaveText("2 FlowFiles can be replayed.");
  expect(await delivered(server)).toEqual({});
  await press(page, "Replay");
  await expect(topDialog(page).getByRole("status")).toHaveText("Replayed 2 FlowFiles.");
  await finish(page, "Done");
  await expect.poll(() => delivered(server)).toEqual({ "a.txt": "TEA", "b.txt": "more TEA" });

  await open("/provenance?type=RECEIVE");
  await button(page, "Replay all").click();
  await expect(topDialog(page).getByRole("list", { name: "Left out" })).toContainText("4 left out");
  await expect(button(page, "Replay")).toBeDisabled();
});

test("older events are fetched a page at a time", async ({ page, api, open, server }) => {
  await runChain({ api, server }, [SPLIT, DISCARD], { "lines.txt": lines(2100) });
  await awaitEvents(api, { EventType: "DROP" }, 2101);
  await open("/provenance?type=DROP");
  await expect(count(page)).toHaveText("1,000 events, the newest that match");
  await button(page, "Fetch older events").click();
  await expect(count(page)).toHaveText("2,000 events, the newest that match");
  await button(page, "Fetch older events").click();
  await expect(count(page)).toHaveText("2,101 events");
  expect(await listed(page).count()).toBeLessThan(100);
});

test("a search that takes long shows its progress, and is cancelled on the server", async ({
  page,
  api,
  open,
  server,
}) => {
  await runChain({ api, server }, [DELIVER], FILES);
  await awaitEvents(api, { EventType: "DROP" }, 3);
  // No history is slow to search on every machine, so the server's real answers are marked as unfinished.
  await page.route(/nifi-api\/provenance(\/[\da-f-]{36})?$/, async (route) => {
    if (route.request().method() === "DELETE") return route.fallback();
    const { provenance } = await (await route.fetch()).json();
    await route.fulfill({ json: { provenance: { ...provenance, finished: false, percentCompleted: 40 } } });
  });
  await open("/provenance");
  await expect(count(page)).toHaveText("9 events so far. Searching: 40%");
  await expect(page.getByRole("progressbar", { name: "Search" })).toHaveAttribute("aria-valuenow", "40");
  const deletion = page.waitForResponse((response) => response.request().method() === "DELETE");
  await button(page, "Cancel").click();
  expect((await deletion).ok()).toBe(true);
  await expect(count(page)).toHaveText("9 events. The search was cancelled.");
  await expect(listed(page)).toHaveCount(9);
});

test("the canvas and the queue browser lead to events, and an event leads back", async ({
  page,
  api,
  open,
  server,
}) => {
  const { ids, queues, put } = await runChain({ api, server }, [SHOUT, DELIVER], { "a.txt": "tea" });
  await awaitEvents(api, { EventType: "DROP" });
  await open();
  await fromMenu(page, box(page, "Shout"), "View provenance");
  await expect(listed(page)).toHaveText([/CONTENT_MODIFIED/]);
  await expect(input(page, "Component")).toHaveValue("Shout");
  await listed(page).getByRole("link", { name: "Go to the component" }).click();
  await expectSelected(box(page, "Shout"));
  await fromMenu(page, wire(page, "Shout", "Deliver"), "View provenance");
  await expect(listed(page)).toHaveText([/DROP/, /SEND/]);

  await api.setRunStatus(ids[2] ?? "", "STOPPED");
  await put({ "b.txt": "tea" });
  await awaitEvents(api, { EventType: "CONTENT_MODIFIED" }, 2);
  await open(`/groups/root?dialog=queue~${queues[1]}`);
  await page.getByRole("option", { name: /b\.txt/ }).click();
  await page.getByRole("link", { name: "Events" }).click();
  await expect(listed(page)).toHaveText([/CONTENT_MODIFIED.*b\.txt/, /RECEIVE.*b\.txt/]);
});
