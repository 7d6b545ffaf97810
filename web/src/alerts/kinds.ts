import type { Schema } from "../api/client";

export type RuleKind = Schema<"AlertRuleKind">;

interface KindFacts {
  label: string;
  description: string;
  /** The name, help and first value of its threshold. */
  threshold: [name: string, help: string, start: string];
  /** What it can be limited to. */
  scopes?: string;
  summary: (threshold: string) => string;
}

const QUEUES = "a group or a connection";

export const RULE_KINDS: Record<RuleKind, KindFacts> = {
  ERRORS: {
    label: "Errors",
    description: "A component reports an error.",
    threshold: ["Over after", "The alert ends once no error has come for this long.", "10 mins"],
    scopes: "a group or a component",
    summary: () => "Errors",
  },
  QUEUE_LEVEL: {
    label: "Queue level",
    description: "A queue fills up.",
    threshold: ["Level", "A share of the queue's limit, such as `80%`, or a number of FlowFiles.", "80%"],
    scopes: QUEUES,
    summary: (threshold) => `A queue reaches ${threshold}`,
  },
  BACK_PRESSURE: {
    label: "Predicted back pressure",
    description: "A queue is full, or at its present rate soon will be.",
    threshold: ["Full within", "How far ahead to warn.", "15 mins"],
    scopes: QUEUES,
    summary: (threshold) => `A queue will be full within ${threshold}`,
  },
  OLDEST_FLOW_FILE: {
    label: "Oldest FlowFile",
    description: "Data waits too long.",
    threshold: ["Older than", "The age of the oldest FlowFile in a queue.", "1 hour"],
    scopes: QUEUES,
    summary: (threshold) => `A queued FlowFile is ${threshold} old`,
  },
  SILENCE: {
    label: "Silence",
    description: "No data moves where some should.",
    threshold: ["Silent for", "How long no FlowFile may move.", "1 hour"],
    scopes: "a group, a component or a connection",
    summary: (threshold) => `Nothing moves for ${threshold}`,
  },
  DISK: {
    label: "Disk",
    description: "The disk of the data folder fills up, or fails.",
    threshold: ["Level", "How full the disk may be.", "85%"],
    summary: (threshold) => `The disk is ${threshold} full`,
  },
  CERTIFICATE: {
    label: "Certificate expiry",
    description: "The certificate of the server, or of a TLS service, runs out.",
    threshold: ["Expires within", "How far ahead to warn.", "30 days"],
    summary: (threshold) => `A certificate expires within ${threshold}`,
  },
  HEARTBEAT: {
    label: "Heartbeat",
    description: "Tells another service that the server is alive, so that it notices when that stops.",
    threshold: ["Every", "The pause between two messages.", "1 min"],
    summary: (threshold) => `A heartbeat every ${threshold}`,
  },
};
