import { readFile } from "node:fs/promises";
import type { Schema } from "../../src/api/client";
import type { Api } from "../support/api";
import { expect, test } from "../support/test";
import { addContext, addNamed, choose, field, finish, press, processor, row, showTab, upload } from "./support";

async function values(api: Api, name: string) {
  const { parameterContexts } = await api.get<Schema<"ParameterContextsEntity">>("/flow/parameter-contexts");
  const parameters = parameterContexts.find(({ component }) => component.name === name)?.component.parameters ?? [];
  return Object.fromEntries(parameters.map(({ parameter }) => [parameter.name, parameter.value]));
}

test("a context has plain, sensitive and inherited parameters", async ({ page, api, open }) => {
  await addContext(api, "Base", { folder: "/srv", port: "80" });
  await open("/parameters");
  await page.getByRole("button", { name: "New context" }).click();
  await field(page, "Name").fill("Production");
  await press(page, "Create");
  await addNamed(page, "parameter", "host", "db.example.org");
  await page.getByLabel("Sensitive").check();
  await addNamed(page, "parameter", "password", "hunter2");
  await showTab(page, "Settings");
  await choose(page, "Inherits from", "Base");
  await finish(page);
  await expect(page.getByRole("row", { name: /Production/ })).toContainText("Base");

  await page.getByRole("button", { name: "Production", exact: true }).click();
  await expect(field(page, "password")).toHaveText("Set. Type to replace it.");
  await expect(row(page, "folder")).toContainText("From Base");
  await row(page, "port").getByRole("button", { name: "Override" }).click();
  await field(page, "port").fill("443");
  await press(page, "Options of host");
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await finish(page);
  expect(await values(api, "Production")).toEqual({ password: "********", port: "443" });
  expect(await values(api, "Base")).toEqual({ folder: "/srv", port: "80" });

  await page.getByRole("button", { name: "Delete Production" }).click();
  await expect(page.getByRole("row", { name: /Production/ })).toBeHidden();
});

test("a parameter changes under a running processor, and can hold an uploaded file", async ({ page, api, open }) => {
  const id = await addContext(api, "Site", { greeting: "hello", certificate: "none", key: "none" });
  const source = await api.addProcessor("GenerateFlowFile", {
    properties: { "Custom Text": "#{greeting}" },
    config: { autoTerminatedRelationships: ["success"], schedulingPeriod: "1 hour" },
  });
  await api.setRunStatus(source.id, "RUNNING");
  await open(`/parameters?dialog=parameter-context~${id}`);
  await expect(row(page, "greeting")).toContainText("Used by 1 component");
  await field(page, "greeting").fill("goodbye");
  await press(page, "Options of certificate");
  await upload(page, page.getByRole("menuitem", { name: "Upload a file" }), "café ca.pem", "trusted");
  await expect(field(page, "certificate")).toContainText("café ca.pem");

  await press(page, "Options of key");
  await upload(page, page.getByRole("menuitem", { name: "Upload a file" }), "café ca.pem", "another");
  await expect(field(page, "key")).toContainText("2-café ca.pem");

  await showTab(page, "Assets");
  await upload(page, page.getByRole("button", { name: "Upload" }), "spare.txt", "spare");
  await press(page, "Delete spare.txt");
  await press(page, "Delete");
  await expect(page.getByRole("table", { name: "Assets" }).getByRole("row")).toHaveCount(3);
  await finish(page);

  const { greeting, certificate } = await values(api, "Site");
  expect(greeting).toBe("goodbye");
  expect(await readFile(certificate ?? "", "utf8")).toBe("trusted");
  expect((await processor(api, source.id)).state).toBe("RUNNING");
});

test("a long context is paged and searched, and keeps edits that are out of sight", async ({ page, api, open }) => {
  const many = Object.fromEntries(Array.from({ length: 45 }, (_, n) => [`p${n}`, "old"]));
  await open(`/parameters?dialog=parameter-context~${await addContext(api, "Many", many)}`);
  await press(page, "Page 2");
  await field(page, "p44").fill("paged");
  await field(page, "Find a parameter").fill("p7");
  await field(page, "p7").fill("found");
  await field(page, "Find a parameter").clear();
  await press(page, "Page 1");
  await addNamed(page, "parameter", "last", "added");
  await finish(page);
  expect(await values(api, "Many")).toEqual({ ...many, p44: "paged", p7: "found", last: "added" });
});
