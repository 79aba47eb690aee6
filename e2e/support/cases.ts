import { readFileSync } from "node:fs";
import type { Rules } from "./granted-database";

/** Everything that the cases' role must never see matches this. */
export const canary = /canary|98765/i;

export const analystPolicy: { maxRows: number; tables: Record<string, Rules> } = JSON.parse(readCases("policy.json"))
  .roles.analyst;

export function readCases(name: string): string {
  return readFileSync(new URL(`../cases/${name}`, import.meta.url), "utf8");
}
