import type { Schema } from "../api/client";
import { sentence } from "../widgets/words";

export type Problem = Schema<"ProblemDTO">;

export const describeProblem = ({ property, message }: Problem) =>
  property ? `${property}: ${message}` : sentence(message);
