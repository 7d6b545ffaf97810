import { choose as pick } from "../support/canvas";
import { expect, test } from "../support/test";
import { choose, dialogRoute, dropDown, field, finish, press, processor, showTab, topDialog } from "./support";

const PROXY = "StandardProxyConfigurationService";
const ENDS = { autoTerminatedRelationships: ["Failure", "No Retry", "Original", "Response", "Retry"] };

test("a service is created and enabled inside a processor's form", async ({ page, api, open, server }) => {
  const { id } = await api.addProcessor("InvokeHTTP", { config: ENDS });
  await open(dialogRoute("processor", id));
  await field(page, "HTTP URL").fill(server.url);
  await choose(page, "Proxy Configuration Service", "Create a new service");
  await expect(topDialog(page).getByRole("option")).toHaveText([new RegExp(PROXY)]);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: PROXY })).toBeVisible();
  await showTab(page, "Settings");
  await field(page, "Name").fill("Office proxy");
  await press(page, "Apply and enable");

  await expect(dropDown(page, "Proxy Configuration Service")).toHaveValue("Office proxy");
  await expect(topDialog(page)).toContainText("No problems");
  await finish(page);
  expect(await processor(api, id)).toMatchObject({
    validationStatus: "VALID",
    config: { properties: { "HTTP URL": server.url } },
  });
});

test("the page creates, enables, disables and deletes services, and shows their users", async ({
  page,
  api,
  open,
  server,
}) => {
  await open("/groups/root/services");
  await page.getByRole("button", { name: "New service" }).click();
  await pick(page, "ProxyConf");
  await expect(page.getByRole("dialog", { name: PROXY })).toBeVisible();
  await finish(page);
  const toggle = page.getByRole("switch", { name: `Enable ${PROXY}` });
  await toggle.press("Space");
  await expect(toggle).toBeChecked();

  const { controllerServices } = await api.get<{ controllerServices: [{ id: string }] }>(
    "/flow/process-groups/root/controller-services",
  );
  const properties = {
    "HTTP URL": `${server.url}/nifi-api/health`,
    "Proxy Configuration Service": controllerServices[0].id,
  };
  const caller = await api.addProcessor("InvokeHTTP", {
    name: "Caller",
    properties,
    config: { ...ENDS, schedulingPeriod: "1 hour" },
  });
  await page.getByRole("button", { name: "1 component" }).click();
  await press(page, "Start them");
  await expect(page.getByRole("table", { name: "References" })).toContainText(/Caller.*running/);
  await finish(page, "Cancel");

  await toggle.press("Space");
  await expect(topDialog(page)).toContainText("Caller");
  await finish(page, "Stop and disable");
  await expect(toggle).not.toBeChecked();
  expect((await processor(api, caller.id)).state).toBe("STOPPED");

  const { revision } = await api.get<{ revision: { version: number } }>(`/processors/${caller.id}`);
  await api.call("DELETE", `/processors/${caller.id}?version=${revision.version}`);
  await page.getByRole("button", { name: `Delete ${PROXY}` }).click();
  await expect(page.getByText("No services yet")).toBeVisible();
});
