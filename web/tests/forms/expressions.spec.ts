import { expect, test } from "../support/test";
import {
  addContext,
  addNamed,
  choose,
  dialogRoute,
  field,
  finish,
  press,
  processor,
  queued,
  queueFiles,
  row,
  showTab,
  suggestion,
  topDialog,
} from "./support";

test("the editor completes, colours and evaluates on a queued FlowFile", async ({ page, api, open, server }) => {
  await addContext(api, "Site", { region: "north" });
  const update = await api.addProcessor("UpdateAttribute");
  await queueFiles({ api, server }, update, { "orders.csv": "a,b" });
  await open(dialogRoute("processor", update.id));
  await addNamed(page, "property", "target", "");
  const complete = async (typed: string, name: RegExp) => (await suggestion(page, typed, name)).click();
  await complete("#{re", /region.*north/);
  await complete("/${filen", /^filename.*orders\.csv/);
  await complete(":toUp", /^toUpper/);
  await page.keyboard.type("}");

  const target = row(page, "target");
  await expect(target.getByRole("status")).toContainText("= north/ORDERS.CSV");
  await expect(target.locator(".token-function")).toHaveText("toUpper");
  await expect(target.locator(".token-parameter")).toHaveText("#{region}");

  await page.keyboard.type("${");
  await expect(page.getByRole("option", { name: /^now/ })).toBeAttached();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("option", { name: /^now/ })).toBeHidden();
  await field(page, "target").fill("${filename:toUper()}");
  await expect(target.getByRole("alert")).toContainText("toUper");
  await expect(target.locator(".token-mistake")).toHaveText("toUper");
});

test("a preview shows route and content for unsaved settings, and changes nothing", async ({
  page,
  api,
  open,
  server,
}) => {
  const replace = await api.addProcessor("ReplaceText");
  const queue = await queueFiles({ api, server }, replace, { "a.txt": "hello world" });
  await open(dialogRoute("processor", replace.id));
  await press(page, "Preview");
  const preview = page.getByRole("region", { name: "Preview" });
  await field(page, "Search Value").fill("world");
  await field(page, "Replacement Value").fill("${filename}");
  await expect(field(page, "Content")).toHaveText("hello a.txt");
  await expect(preview).toContainText("Goes tosuccess");

  await choose(page, "Input", "A sample that I type");
  await field(page, "Sample content").fill("world peace");
  await expect(field(page, "Content")).toHaveText("sample.txt peace");

  expect(await queued(api, queue)).toBe(1);
  expect((await processor(api, replace.id)).config.properties["Search Value"]).not.toBe("world");
});

test("a preview pages through a split, and refuses a step with effects", async ({
  page,
  api,
  open,
  allowConsoleError,
}) => {
  const split = await api.addProcessor("SplitJson", { properties: { "JsonPath Expression": "$" } });
  await open(dialogRoute("processor", split.id, "preview"));
  await field(page, "Sample content").fill('["first", "second"]');
  await expect(topDialog(page)).toContainText("1 of 3");
  await press(page, "Output 2");
  await expect(field(page, "Content")).toHaveText("second");
  await expect(page.getByRole("table", { name: "Changed attributes" })).toContainText("fragment.index1");

  allowConsoleError(/409/);
  const put = await api.addProcessor("PutFile", { properties: { Directory: "out" } });
  await open(dialogRoute("processor", put.id, "preview"));
  await expect(topDialog(page)).toContainText("No preview");
});

test("UpdateAttribute's rules are read, edited and obeyed", async ({ page, api, open }) => {
  const rule = {
    name: "text",
    conditions: [{ expression: "${filename:endsWith('.txt')}" }],
    actions: [{ attribute: "kind", value: "a < b & c" }],
  };
  const { id } = await api.addProcessor("UpdateAttribute", {
    config: { annotationData: JSON.stringify({ rules: [rule] }) },
  });
  await open(dialogRoute("processor", id));
  await showTab(page, "Rules");
  await press(page, "Add rule");
  const added = page.getByRole("region", { name: "Rule Rule 2" });
  await added.getByLabel("Condition 1", { exact: true }).fill("${fileSize:equals(0)}");
  await added.getByLabel("Name of attribute 1").fill("size");
  await added.getByLabel("Value of size").fill("empty");
  await choose(page, "When several rules apply", "All change the one FlowFile");
  await finish(page);

  await open(dialogRoute("processor", id, "rules"));
  await expect(field(page, "Value of kind")).toHaveText("a < b & c");
  await press(page, "Preview");
  const changes = page.getByRole("table", { name: "Changed attributes" });
  await expect(changes).toContainText("kinda < b & c");
  await expect(changes).toContainText("sizeempty");
});
