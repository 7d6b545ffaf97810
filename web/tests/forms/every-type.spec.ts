import type { Schema } from "../../src/api/client";
import { expect, test } from "../support/test";
import { dialogRoute, topDialog } from "./support";

type Descriptors = Schema<"PropertyValues">["descriptors"];

/** The properties that show whatever has been chosen. */
const unconditional = (descriptors: Descriptors) =>
  Object.values(descriptors)
    .filter(({ dependencies, valueKind }) => dependencies.length === 0 && !/no-effect|unsupported/.test(valueKind))
    .map(({ displayName }) => displayName);

test("the form of every type opens, with help and a named field for each property", async ({ page, api, open }) => {
  test.slow();
  const check = async (kind: string, id: string, name: string, descriptors: Descriptors) => {
    await open(dialogRoute(kind, id));
    await expect(topDialog(page)).toHaveAccessibleName(name);
    const rows = await topDialog(page)
      .getByRole("group")
      .evaluateAll((groups) =>
        groups.map((group) => ({
          name: group.ariaLabel,
          field: group.querySelector("[role=textbox], input")?.ariaLabel,
          help: group.firstElementChild?.children[1]?.textContent,
        })),
      );
    expect(rows.map((row) => row.name)).toEqual(expect.arrayContaining(unconditional(descriptors)));
    expect(rows.filter((row) => row.field !== row.name || !row.help)).toEqual([]);
  };

  const { processorTypes } = await api.get<Schema<"ProcessorTypesEntity">>("/flow/processor-types");
  const { controllerServiceTypes } = await api.get<Schema<"ControllerServiceTypesEntity">>(
    "/flow/controller-service-types",
  );
  expect(Math.min(processorTypes.length, controllerServiceTypes.length)).toBeGreaterThan(0);
  // Out of sight, so that the canvas does not draw them.
  const group = await api.add("process-groups", { name: "All", position: { x: 0, y: 0 } });
  for (const { type } of processorTypes) {
    const { id, component } = await api.add<Schema<"ProcessorEntity">>("processors", { type }, group.id);
    await test.step(type, () => check("processor", id, component.name, component.config.descriptors));
  }
  for (const { type } of controllerServiceTypes) {
    const { id, component } = await api.add<Schema<"ControllerServiceEntity">>("controller-services", { type });
    await test.step(type, () => check("service", id, component.name, component.descriptors));
  }
  const { reportingTaskTypes } = await api.get<Schema<"ReportingTaskTypesEntity">>("/flow/reporting-task-types");
  for (const { type } of reportingTaskTypes) {
    const request = { revision: { version: 0 }, component: { type } };
    const { id, component } = await api.call<Schema<"ReportingTaskEntity">>(
      "POST",
      "/controller/reporting-tasks",
      request,
    );
    await test.step(type, () => check("reporting-task", id, component.name, component.descriptors));
  }
});
