import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Schema } from "../../src/api/client";
import type { Api } from "../support/api";
import type { Server } from "../support/server";
import { expect } from "../support/test";

export interface Step {
  type: string;
  name: string;
  properties?: Record<string, string>;
  /** The relationship that leads on. All the others are terminated. */
  onward?: string;
}

export const SHOUT: Step = {
  type: "ReplaceText",
  name: "Shout",
  properties: { "Search Value": "tea", "Replacement Value": "TEA", "Evaluation Mode": "Entire text" },
};
export const LABEL: Step = {
  type: "UpdateAttribute",
  name: "Label",
  properties: { kind: "${filename:substringAfter('.')}", path: "labelled/" },
};
export const SPLIT: Step = {
  type: "SplitText",
  name: "Split",
  properties: { "Line Split Count": "1" },
  onward: "splits",
};
export const DISCARD: Step = { type: "UpdateAttribute", name: "Discard" };
export const DELIVER: Step = {
  type: "PutFile",
  name: "Deliver",
  properties: { Directory: "out", "Conflict Resolution Strategy": "replace" },
};

type Files = Record<string, string | Buffer>;

/** Starts a chain of processors behind a GetFile called Read, with these files waiting for it. */
export async function runChain({ api, server }: { api: Api; server: Server }, steps: Step[], files: Files) {
  const put = async (more: Files) => {
    for (const [name, content] of Object.entries(more)) {
      await writeFile(join(server.folder, "next"), content);
      await rename(join(server.folder, "next"), join(server.folder, "in", name));
    }
  };
  await mkdir(join(server.folder, "in"));
  await put(files);
  const chain: Step[] = [
    { type: "GetFile", name: "Read", properties: { "Input Directory": "in", "Polling Interval": "0.1 sec" } },
    ...steps,
  ];
  const processors: Schema<"ProcessorEntity">[] = [];
  const queues: string[] = [];
  for (const [index, { type, name, properties, onward = "success" }] of chain.entries()) {
    const added = await api.addProcessor(type, { name, properties, y: 224 * index });
    const ends = added.component.relationships
      .map(({ name }) => name)
      .filter((name) => name !== onward || index === steps.length);
    const component = { id: added.id, config: { autoTerminatedRelationships: ends } };
    await api.call("PUT", `/processors/${added.id}`, { revision: added.revision, component });
    const before = processors.at(-1);
    if (before) queues.push((await api.connect(before, added, [chain[index - 1]?.onward ?? "success"])).id);
    processors.push(added);
  }
  for (const { id } of processors.toReversed()) await api.setRunStatus(id, "RUNNING");
  return { ids: processors.map(({ id }) => id), queues, put };
}

/** Waits until at least `count` events match, and gives them, newest first. */
export async function awaitEvents(api: Api, terms: Record<string, string>, count = 1) {
  const searchTerms = Object.fromEntries(Object.entries(terms).map(([key, value]) => [key, { value }]));
  let found: Schema<"ProvenanceEventDTO">[] = [];
  await expect(async () => {
    const request = { searchTerms, maxResults: count, summarize: true };
    let { provenance } = await api.call<Schema<"ProvenanceEntity">>("POST", "/provenance", { provenance: { request } });
    while (!provenance.finished)
      ({ provenance } = await api.get<Schema<"ProvenanceEntity">>(`/provenance/${provenance.id}`));
    await api.call("DELETE", `/provenance/${provenance.id}`);
    found = provenance.results.provenanceEvents;
    expect(found).toHaveLength(count);
  }).toPass();
  return found as [Schema<"ProvenanceEventDTO">, ...Schema<"ProvenanceEventDTO">[]];
}

/** What Deliver has written, by filename. */
export async function delivered({ folder }: Server): Promise<Record<string, string>> {
  const names = await readdir(join(folder, "out")).catch(() => []);
  const read = async (name: string) => [name, await readFile(join(folder, "out", name), "utf8").catch(String)];
  return Object.fromEntries(await Promise.all(names.map(read)));
}

export const lines = (count: number) => Array.from({ length: count }, (_, n) => `line ${n + 1}`).join("\n");

export const listed = (page: Page) => page.getByRole("listbox", { name: "Events" }).getByRole("option");

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export async function select(page: Page, name: string, option: string | RegExp): Promise<void> {
  await page.getByRole("combobox", { name, exact: true }).click();
  await page
    .getByRole("listbox")
    .filter({ hasNot: page.getByTitle("Lineage") })
    .getByRole("option", { name: option })
    .click();
}
