// UpdateAttribute keeps its rules in its annotation data, as NiFi's XML or as JSON of the same shape.

export interface Rule {
  name: string;
  comments?: string;
  conditions: { expression: string }[];
  actions: { attribute: string; value: string }[];
}

export interface Criteria {
  flowFilePolicy: string;
  rules: Rule[];
}

const DEFAULT_POLICY = "USE_CLONE";

const childrenOf = (parent: Element, name: string) =>
  Array.from(parent.children).filter((child) => child.tagName === name);
const textOf = (parent: Element, name: string) => childrenOf(parent, name)[0]?.textContent ?? "";

function readXml(text: string): Criteria {
  const parsed = new DOMParser().parseFromString(text, "application/xml");
  if (parsed.querySelector("parsererror")) throw new Error("The rules are not well-formed XML.");
  const rules = childrenOf(parsed.documentElement, "rules").map((rule) => ({
    name: textOf(rule, "name"),
    comments: textOf(rule, "comments"),
    conditions: childrenOf(rule, "conditions").map((condition) => ({ expression: textOf(condition, "expression") })),
    actions: childrenOf(rule, "actions").map((action) => ({
      attribute: textOf(action, "attribute"),
      value: textOf(action, "value"),
    })),
  }));
  return { flowFilePolicy: textOf(parsed.documentElement, "flowFilePolicy").trim() || DEFAULT_POLICY, rules };
}

/** Throws if the text is neither form. */
export function readCriteria(annotation: string): Criteria {
  const text = annotation.trim();
  if (text.startsWith("<")) return readXml(text);
  const { flowFilePolicy = DEFAULT_POLICY, rules = [] }: Partial<Criteria> = JSON.parse(text || "{}");
  return {
    flowFilePolicy,
    rules: rules.map((rule) => ({ ...rule, conditions: rule.conditions ?? [], actions: rule.actions ?? [] })),
  };
}

/** Writes XML, with the ids that NiFi's own editor needs, so that the rules survive an export. */
export function writeCriteria({ flowFilePolicy, rules }: Criteria): string {
  if (rules.length === 0) return "";
  const xml = document.implementation.createDocument(null, null);
  const element = (name: string, ...content: (Node | string)[]) => {
    const created = xml.createElement(name);
    created.append(...content);
    return created;
  };
  let lastId = 0;
  const item = (name: string, texts: Record<string, string>, ...inner: Node[]) => {
    const members = Object.entries({ id: String(++lastId), ...texts }).map(([member, text]) => element(member, text));
    return element(name, ...members, ...inner);
  };
  const written = rules.map(({ name, comments = "", conditions, actions }) =>
    item(
      "rules",
      { name, comments },
      ...conditions.map(({ expression }) => item("conditions", { expression })),
      ...actions.map(({ attribute, value }) => item("actions", { attribute, value })),
    ),
  );
  const root = element("criteria", element("flowFilePolicy", flowFilePolicy), ...written);
  // A parser would read a plain carriage return as a line feed.
  return new XMLSerializer().serializeToString(root).replaceAll("\r", "&#13;");
}
