import type { Node, XYPosition } from "@xyflow/react";
import type { RunStatus } from "../../live/store";
import type { Kind } from "./kinds";

export type Point = XYPosition;

export type BoxFacts = {
  /** For a label, its text. */
  name: string;
  /** A processor's type, or a remote group's address. */
  subtitle?: string;
  comments?: string | null;
  problems?: string[] | null;
  runStatus?: RunStatus;
  style?: Record<string, string>;
  relationships?: string[];
  inputPorts?: number;
  outputPorts?: number;
  takesInput?: boolean;
  givesOutput?: boolean;
};

/** Any component but a connection, in the form that React Flow draws. */
export type Box = Node<BoxFacts, Kind> & { type: Kind; width: number; height: number };

/** A connection. */
export interface Wire {
  id: string;
  /** The boxes at its ends. For a port of an inner group, that is the group. */
  from: string;
  to: string;
  fromPort?: string;
  toPort?: string;
  destinationId: string;
  caption: string;
  problems?: string[] | null;
  /** Where back pressure begins, if it does. */
  countLimit?: number;
  sizeLimit?: string;
  bends: Point[];
  labelIndex: number;
  /** How many unbent wires between the same two boxes come before it. */
  lane: number;
}

export interface Crumb {
  id: string;
  name: string;
}
