import { createHash } from "node:crypto";

/**
 * A statement that each connection parses and plans once, which is most of what a small one costs. The plan is kept
 * while tables grow, so this is for inserts and for tables that stay small.
 */
export function prepared(text: string): { name: string; text: string } {
  return { name: createHash("sha256").update(text).digest("base64url"), text };
}
