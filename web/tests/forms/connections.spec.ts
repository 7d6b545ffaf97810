import type { Schema } from "../../src/api/client";
import { expect, test } from "../support/test";
import { addContext, choose, connection, dialogRoute, field, finish, press, topDialog } from "./support";

const position = { x: 0, y: 300 };

test("a new connection takes relationships and a port of a group", async ({ page, api, open }) => {
  const split = await api.addProcessor("SplitText");
  const group = await api.add("process-groups", { name: "Inner", position });
  await api.add("input-ports", { name: "first", position }, group.id);
  const port = await api.add("input-ports", { name: "second", position }, group.id);
  await open(dialogRoute("new-connection", "root", split.id, "PROCESSOR", group.id, "PROCESS_GROUP"));
  await choose(page, "Input port", "second");
  await expect(page.getByRole("button", { name: "Connect", exact: true })).toBeDisabled();
  await page.getByRole("checkbox", { name: "splits" }).check();
  await page.getByRole("checkbox", { name: "failure" }).check();
  await finish(page, "Connect");

  const { connections } = await api.get<{ connections: Schema<"ConnectionEntity">[] }>(
    "/process-groups/root/connections",
  );
  expect(connections.map(({ component }) => component)).toMatchObject([
    { destination: { id: port.id }, selectedRelationships: ["failure", "splits"] },
  ]);
});

test("a connection's limits and prioritizers change, and a bad one is refused", async ({
  page,
  api,
  open,
  allowConsoleError,
}) => {
  const { id } = await api.connect(
    await api.addProcessor("GenerateFlowFile"),
    await api.addProcessor("LogAttribute", position),
  );
  await open(dialogRoute("connection", id));
  await field(page, "Name").fill("Backlog");
  await field(page, "Back pressure count").fill("25000");
  await field(page, "Expiration").fill("2 hours");
  await choose(page, "Prioritizers", "Lowest priority");
  await page.getByRole("option", { name: "Newest" }).click();

  allowConsoleError(/400/);
  await field(page, "Back pressure size").fill("huge");
  await press(page, "Apply");
  await expect(topDialog(page).getByRole("alert")).toContainText("huge");
  await field(page, "Back pressure size").fill("5 MB");
  await finish(page);

  expect(await connection(api, id)).toMatchObject({
    name: "Backlog",
    backPressureObjectThreshold: 25000,
    backPressureDataSizeThreshold: "5 MB",
    flowFileExpiration: "2 hours",
    prioritizers: [expect.stringContaining("PriorityAttribute"), expect.stringContaining("Newest")],
  });
});

test("groups, ports and labels have their settings", async ({ page, api, open }) => {
  const contextId = await addContext(api, "Site", {});
  const group = await api.add("process-groups", { name: "Inner", position });
  const port = await api.add("output-ports", { name: "out", position }, group.id);
  const label = await api.add("labels", { label: "Old", position: { x: 500, y: 0 } });
  const stored = async (path: string) => (await api.get<{ component: object }>(path)).component;

  await open(dialogRoute("group", group.id));
  await field(page, "Name").fill("Billing");
  await choose(page, "Parameter context", "Site");
  await choose(page, "FlowFile concurrency", "One FlowFile at a time");
  await finish(page);
  expect(await stored(`/process-groups/${group.id}`)).toMatchObject({
    name: "Billing",
    parameterContext: { id: contextId },
    flowfileConcurrency: "SINGLE_FLOWFILE_PER_NODE",
  });

  await open(dialogRoute("group", group.id));
  await choose(page, "Parameter context", "None");
  await finish(page);
  expect(await stored(`/process-groups/${group.id}`)).not.toHaveProperty("parameterContext");

  await open(dialogRoute("output-port", port.id));
  await field(page, "Name").fill("done");
  await finish(page);
  expect(await stored(`/output-ports/${port.id}`)).toMatchObject({ name: "done" });

  await open(dialogRoute("label", label.id));
  await field(page, "Text").fill("<i>New</i>\nnote");
  await choose(page, "Font size", "24px");
  await finish(page);
  expect(await stored(`/labels/${label.id}`)).toMatchObject({
    label: "<i>New</i>\nnote",
    style: { "font-size": "24px" },
  });
});
