import type { Locator, Page } from "@playwright/test";
import type { Schema } from "../../src/api/client";
import { addPair } from "../canvas/support";
import type { Api } from "../support/api";
import { expect } from "../support/test";

/** Make -> Log, both stopped. `queue` adds FlowFiles of ten bytes to the connection, and waits for them. */
export async function addQueue(api: Api, limits: Partial<Schema<"ConnectionDTO">> = {}, groupId?: string) {
  const pair = await addPair(api, groupId);
  const { make, connection } = pair;
  await api.call("PUT", `/connections/${connection.id}`, { revision: connection.revision, component: limits });
  let total = 0;
  async function queue(count: number): Promise<void> {
    await configure(api, make.id, { properties: { "Custom Text": "0123456789", "Batch Size": String(count) } });
    await api.setRunStatus(make.id, "RUN_ONCE");
    total += count;
    const status = () => api.get<Schema<"ConnectionStatusEntity">>(`/flow/connections/${connection.id}/status`);
    await expect.poll(async () => (await status()).connectionStatus.aggregateSnapshot.flowFilesQueued).toBe(total);
  }
  return { ...pair, queue };
}

export async function configure(api: Api, processorId: string, config: object): Promise<void> {
  const { revision } = await api.get<Schema<"ProcessorEntity">>(`/processors/${processorId}`);
  await api.call("PUT", `/processors/${processorId}`, { revision, component: { config } });
}

export async function pickOption(page: Page, field: string, name: string): Promise<void> {
  await page.getByRole("combobox", { name: field, exact: true }).click();
  await page.getByRole("option", { name, exact: true }).click();
}

/** One of the figures above a chart, such as `Max`. */
export function reading(page: Page, name: string): Locator {
  return page.getByRole("figure", { name }).locator("b");
}

export const REMOTE_FLOW = `
name: Branch
inputs: [arrivals]
outputs: [departures]
remote-groups:
  Head office: {urls: "https://office.invalid/nifi", inputs: [orders]}
  Archive: {urls: "https://vault.invalid/nifi", inputs: [copies]}
connections:
  - arrivals -> departures
`;
