import { dialogRoute, field, press, showTab, topDialog } from "../forms/support";
import { fromMenu, wire } from "../support/canvas";
import { expect, test } from "../support/test";
import { button, DELIVER, delivered, runChain, SHOUT } from "./support";

test("a tap shows what passes, takes nothing, and pauses", async ({ page, api, open, server }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  const { put } = await runChain({ api, server }, [SHOUT, DELIVER], {});
  const rows = page.getByRole("listbox", { name: "FlowFiles" }).getByRole("option");
  const state = topDialog(page).getByRole("status");
  await open();
  await fromMenu(page, wire(page, "Shout", "Deliver"), "Tap");
  await expect(state).toHaveText("Live");
  await put({ "a.txt": `tea ${markup}` });
  await expect(rows).toContainText([`TEA ${markup}`]);
  await expect.poll(() => delivered(server)).toEqual({ "a.txt": `TEA ${markup}` });

  await page.keyboard.press("ArrowDown");
  await expect(field(page, "Content")).toHaveText(`TEA ${markup}`);
  await expect(state).toHaveText("Paused");
  await showTab(page, /Attributes/);
  await expect(page.getByRole("table", { name: "Attributes" })).toContainText("filenamea.txt");
  await put({ "unseen.txt": "tea" });
  await expect.poll(() => delivered(server)).toHaveProperty(["unseen.txt"]);

  await press(page, "Resume");
  await expect(state).toHaveText("Live");
  await put({ "long.txt": "x".repeat(50_000) });
  await expect(rows).toContainText(["long.txt", "a.txt"]);
  await expect(topDialog(page)).toContainText("2 passed, 2 sampled");
  await rows.first().click();
  await expect(topDialog(page)).toContainText("48.8 KB, of which the tap brought the first 16 KB");
  await page.getByRole("link", { name: "Lineage" }).click();
  await expect(button(page, "CONTENT_MODIFIED at Shout")).toBeVisible();
});

test("a tap opens from the queue browser, and ends with its connection", async ({
  page,
  api,
  open,
  allowConsoleError,
}) => {
  const { id, revision } = await api.connect(
    await api.addProcessor("GenerateFlowFile"),
    await api.addProcessor("LogAttribute", { y: 300 }),
  );
  await open(dialogRoute("queue", id));
  await press(page, "Tap");
  await expect(topDialog(page).getByRole("status")).toHaveText("Live");
  allowConsoleError(/404/);
  await api.call("DELETE", `/connections/${id}?version=${revision.version}`);
  await expect(topDialog(page).getByRole("status")).toHaveText("Ended");
});
