import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Schema } from "../../src/api/client";
import type { Server } from "../support/server";
import { expect, test } from "../support/test";
import { dialogRoute, field, finish, listen, press, processor, row, topDialog, upload } from "./support";

const FLOW = `
name: Orders
parameters:
  suffix:
  token: {sensitive: true}
  footer: /old/home/footer.txt
services:
  proxy:
    type: StandardProxyConfigurationService
    disabled: true
processors:
  read:
    type: GetFile
    properties: {Input Directory: /old/home/in}
  merge:
    type: MergeContent
    properties: {Delimiter Strategy: Filename, Footer: "#{footer}"}
    terminate: [original, failure]
  write:
    type: PutFile
    properties: {Directory: "/old/home/out-#{suffix}"}
    terminate: [success, failure]
  call:
    type: InvokeHTTP
    properties: {HTTP URL: "http://127.0.0.1:1/", Proxy Configuration Service: proxy, Request Username: ada}
    missing-secrets: [Request Password]
    terminate: [Original, Response, Retry, No Retry, Failure]
connections:
  - read -> merge
  - merge [merged] -> write
  - write [failure] -> call
`;

async function importFlow(page: Page, server: Server, flow: string): Promise<string> {
  const imported = await page.request.post(`${server.url}/nifi-api/process-groups/root/process-groups/upload`, {
    headers: { "X-Requested-With": "millrace" },
    multipart: { file: { name: "orders.yaml", mimeType: "text/yaml", buffer: Buffer.from(flow) } },
  });
  return (await imported.json()).id;
}

test("one screen supplies all that an imported flow lacks", async ({ page, api, open, server }) => {
  await mkdir(join(server.folder, "in"));
  await writeFile(join(server.folder, "in/order.txt"), "tea");
  await open();
  const id = await importFlow(page, server, FLOW);
  await open(dialogRoute("setup", id));
  const section = (name: string) => page.getByRole("region", { name });

  await field(page, "Request Password").fill("hunter2");
  await field(page, "suffix").fill("new");
  await press(page, "Save the values");
  await expect(section("Secrets")).toBeHidden();
  await expect(section("Parameters")).toBeHidden();

  await expect(row(page, "read").getByRole("button")).toHaveText(["Configure"]);
  await upload(page, row(page, "merge").getByRole("button", { name: "Upload" }), "footer.txt", " for two");
  await expect(row(page, "merge")).toBeHidden();
  await press(page, "Enable all services");
  await expect(section("Services")).toBeHidden();

  await row(page, "/old/home/in").getByRole("button", { name: "Replace" }).click();
  await field(page, "Find").fill("/old/home");
  await field(page, "Replace with").fill(server.folder);
  await press(page, "Replace");
  await row(page, join(server.folder, "in")).getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByRole("dialog", { name: "The test passed" })).toBeVisible();
  await press(page, "Done");

  await expect(topDialog(page)).toContainText("The flow needs 1 host, not yet tested");
  await finish(page, "Start the flow");
  await expect.poll(() => readFile(join(server.folder, "out-new/order.txt"), "utf8").catch(String)).toBe("tea for two");
  expect(await api.get<Schema<"ProcessGroupEntity">>(`/process-groups/${id}`)).toMatchObject({ runningCount: 4 });
});

test("a flow without a context gets one, and alike components share a row", async ({ page, api, open }) => {
  const group = await api.add("process-groups", { name: "Template", position: { x: 0, y: 0 } });
  const options = { groupId: group.id, config: { autoTerminatedRelationships: ["success"] } };
  const source = await api.addProcessor("GenerateFlowFile", { ...options, properties: { "Custom Text": "#{text}" } });
  for (const name of ["First", "Second"]) await api.addProcessor("LogAttribute", { ...options, name });
  await open(dialogRoute("setup", group.id));

  await field(page, "text").fill("hello");
  await press(page, "Save the values");
  await expect(page.getByRole("region", { name: "Parameters" })).toBeHidden();
  expect((await processor(api, source.id)).validationStatus).toBe("VALID");

  await expect(row(page, "LogAttribute × 2")).toContainText("It needs an incoming connection");
  await press(page, "Second");
  await expect(topDialog(page)).toHaveAccessibleName("Second");
});

test("a type that Millrace lacks is listed, and its form keeps its settings", async ({ page, open, server }) => {
  await open();
  const flow = "processors: {query: {type: org.example.Unheard, properties: {Query: select 1}}}";
  await open(dialogRoute("setup", await importFlow(page, server, flow)));
  await expect(page.getByRole("region", { name: "Not supported" })).toContainText("Unheard");
  await press(page, "Configure");
  await expect(field(page, "Query")).toHaveText("select 1");
});

test("an example has all that it needs only once its hosts have answered", async ({ page, api, open }) => {
  await using web = await listen();
  await using mail = await listen();
  const { examples } = await api.get<{ examples: { id: string; name: string }[] }>("/flow/examples");
  const request = { exampleId: examples.find(({ name }) => name === "Error digest")?.id, position: { x: 0, y: 0 } };
  const { id } = await api.call<{ id: string }>("POST", "/process-groups/root/process-groups/example", request);
  await open(dialogRoute("setup", id));
  await expect(topDialog(page)).toContainText("The flow needs 2 hosts, not yet tested");

  await row(page, "http://localhost:8080/${endpoint}").getByRole("button", { name: "Replace" }).click();
  await expect(field(page, "Find")).toHaveValue("http://localhost:8080");
  await field(page, "Replace with").fill(`http://127.0.0.1:${web.port}`);
  await press(page, "Replace");
  await press(page, "Edit the parameters");
  await field(page, "smtp-host").fill("127.0.0.1");
  await field(page, "smtp-port").fill(String(mail.port));
  await press(page, "Apply");

  for (const host of [`http://127.0.0.1:${web.port}/\${endpoint}`, "127.0.0.1"]) {
    await row(page, host).getByRole("button", { name: "Test connection" }).click();
    await expect(topDialog(page)).toHaveAccessibleName("The test passed");
    await press(page, "Done");
    await expect(row(page, host).getByRole("img", { name: "Passed" })).toBeVisible();
  }
  await expect(topDialog(page)).toContainText("The flow has all that it needs");
});
