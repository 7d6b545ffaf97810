// A search, as the page's address holds it and as the server takes it.
import { serverNow } from "../../api/clock";
import type { PageSearch } from "../../shell/pages";
import type { SearchRequest } from "../requests";

/** The server's key for each field. */
const KEYS = {
  component: "ProcessorID",
  queue: "SourceQueueIdentifier",
  type: "EventType",
  filename: "Filename",
  uuid: "FlowFileUUID",
  relationship: "Relationship",
  uri: "TransitURI",
} as const;

export type Field = keyof typeof KEYS;

export const PERIODS = [
  { value: "5m", label: "The last 5 minutes", minutes: 5 },
  { value: "1h", label: "The last hour", minutes: 60 },
  { value: "1d", label: "The last 24 hours", minutes: 24 * 60 },
  { value: "7d", label: "The last 7 days", minutes: 7 * 24 * 60 },
];

const BOUNDS = ["last", "from", "to", "min", "max"] as const;
const NOT = "not.";
const ATTRIBUTE = "attribute.";

export interface Term {
  value: string;
  inverse?: boolean;
}

export interface Criteria {
  bounds: Partial<Record<(typeof BOUNDS)[number], string>>;
  fields: Partial<Record<Field, Term>>;
  attributes: (Term & { name: string })[];
}

export function readCriteria(search: PageSearch): Criteria {
  const criteria: Criteria = { bounds: {}, fields: {}, attributes: [] };
  for (const [key, value] of Object.entries(search)) {
    if (!value) continue;
    const inverse = key.startsWith(NOT);
    const name = inverse ? key.slice(NOT.length) : key;
    const bound = BOUNDS.find((known) => known === key);
    if (bound) criteria.bounds[bound] = value;
    else if (Object.hasOwn(KEYS, name)) criteria.fields[name as Field] = { value, inverse };
    else if (name.startsWith(ATTRIBUTE))
      criteria.attributes.push({ name: name.slice(ATTRIBUTE.length), value, inverse });
  }
  return criteria;
}

/** What is blank is left out, but an attribute with only a name asks for any value. */
export function writeCriteria({ bounds, fields, attributes }: Criteria): PageSearch {
  const entry = (name: string, { value, inverse }: Term) => [inverse ? NOT + name : name, value];
  const entries = [
    ...Object.entries(bounds).map(([name, value]) => [name, value?.trim()]),
    ...Object.entries(fields).map(([name, term]) => entry(name, { ...term, value: term.value.trim() })),
    ...attributes
      .filter(({ name }) => name.trim())
      .map(({ name, value, inverse }) => entry(ATTRIBUTE + name.trim(), { value: value || "*", inverse })),
  ];
  return Object.fromEntries(entries.filter(([, value]) => value));
}

export function requestOf({ bounds, fields, attributes }: Criteria): SearchRequest {
  const period = PERIODS.find(({ value }) => value === bounds.last);
  const withUnit = (size?: string) => size?.replace(/^\d+$/, "$& B");
  return {
    searchTerms: Object.fromEntries([
      ...Object.entries(fields).map(([name, term]) => [KEYS[name as Field], term]),
      ...attributes.map(({ name, ...term }) => [`attribute:${name}`, term]),
    ]),
    startDate: period ? new Date(serverNow() - period.minutes * 60_000).toISOString() : bounds.from,
    endDate: bounds.to,
    minimumFileSize: withUnit(bounds.min),
    maximumFileSize: withUnit(bounds.max),
  };
}

/** A value in which nothing is a wildcard. */
export const literal = (value: string) => value.replaceAll(/[*?\\]/g, "\\$&");
