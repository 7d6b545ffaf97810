import { expect, test } from "../support/test";
import { addContext, dialogRoute, field, press, queueFiles, showTab, suggestion, topDialog } from "./support";

const MARKUP = "<img src=x onerror=console.error(1)>";

test("markup in names, values, attributes and content stays text", async ({ page, api, open, server }) => {
  const expectText = async (place = topDialog(page)) => {
    await expect(place).toContainText(MARKUP);
    await expect(page.locator("img[src=x]")).toHaveCount(0);
  };
  const contextId = await addContext(api, MARKUP, { value: MARKUP });
  await api.add("controller-services", { type: "StandardProxyConfigurationService", name: MARKUP });
  const update = await api.addProcessor("UpdateAttribute", { name: MARKUP, properties: { [MARKUP]: "${filename}" } });
  const queueId = await queueFiles({ api, server }, update, { [MARKUP]: MARKUP });

  await open(dialogRoute("processor", update.id, "preview"));
  await expectText(page.getByRole("table", { name: "Changed attributes" }));
  await field(page, MARKUP).fill("");
  await expectText(await suggestion(page, "${filena", /^filename.*img/));
  await page.keyboard.type("me}");
  await expectText(page.locator("output"));

  await open(dialogRoute("queue", queueId));
  await topDialog(page).getByRole("option").click();
  await expectText(field(page, "Content"));
  await showTab(page, /Attributes/);
  await expectText(page.getByRole("table", { name: "Attributes" }));
  await press(page, "Drop");
  await expectText();
  await press(page, "Cancel");

  for (const [kind, id] of Object.entries({ connection: queueId, setup: "root", "parameter-context": contextId })) {
    await open(dialogRoute(kind, id));
    await expectText();
  }
  for (const [route, name] of Object.entries({
    "/parameters": "Parameter contexts",
    "/groups/root/services": "Controller services",
  })) {
    await open(route);
    await expectText(page.getByRole("table", { name }));
  }
});
