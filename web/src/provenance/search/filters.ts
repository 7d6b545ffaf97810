// Filters narrow the events that a search has fetched.
import type { PageSearch } from "../../shell/pages";
import type { ProvenanceEvent, SearchRequest } from "../requests";
import { literal } from "./criteria";

export const FILTERS = [
  { name: "show.component", noun: "component", member: "componentName", key: "ComponentName" },
  { name: "show.component-type", noun: "component type", member: "componentType", key: "ComponentType" },
  { name: "show.type", noun: "event type", member: "eventType", key: "EventType" },
] as const;

const chosenIn = (search: PageSearch) =>
  FILTERS.flatMap((filter) => {
    const value = search[filter.name];
    return value ? [{ ...filter, value }] : [];
  });

/** Like the server, it ignores case. */
export function filtered(events: ProvenanceEvent[], search: PageSearch): ProvenanceEvent[] {
  const chosen = chosenIn(search);
  return events.filter((event) =>
    chosen.every(({ member, value }) => event[member].toLowerCase() === value.toLowerCase()),
  );
}

/** The search for what the filters let through, and for nothing that has happened after `newest`. */
export function narrowed(request: SearchRequest, search: PageSearch, newest: ProvenanceEvent): SearchRequest {
  const terms = Object.fromEntries(chosenIn(search).map(({ key, value }) => [key, { value: literal(value) }]));
  return {
    ...request,
    searchTerms: { ...request.searchTerms, ...terms },
    beforeEventId: String(BigInt(newest.id) + 1n),
  };
}
