import type { Query } from "../query";
import type { RuleContext } from "./budget";
import type { Finding } from "./finding";

/** What a rule reports. Its name is added by `check`. */
export type Problem = Omit<Finding, "rule">;

export type Rule = (query: Query, context: RuleContext) => Problem[] | Promise<Problem[]>;

export function error(message: string): Problem {
  return { severity: "error", message };
}

export function warning(message: string): Problem {
  return { severity: "warning", message };
}
