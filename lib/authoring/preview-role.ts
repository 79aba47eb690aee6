import { randomUUID } from "node:crypto";
import type { Actor, Attributes } from "@/lib/access/actor";
import type { Policy } from "@/lib/access/role";
import { AppError } from "@/lib/errors";
import { openingOf } from "@/lib/sandbox/grants";
import type { Result } from "@/lib/sandbox/result";
import { runQuery } from "@/lib/sandbox/run-query";
import { findSource } from "@/lib/sources/registry";
import { quotePath } from "@/lib/sql/quote-path";
import { reviewPolicy } from "./review-policy";

export type Preview = { policy: Policy; attributes: Attributes; source: string; table: string };

/** A table's first rows as a policy would show them, saved or not. The log names the admin who looked. */
export async function previewRole(name: string, preview: Preview, admin: Actor): Promise<Result> {
  const reviewed = await reviewPolicy(name, preview.policy);
  // No saved role shares this identity, so nothing cached for one is served to the other.
  const role = { ...reviewed, version: 0, savedAt: randomUUID(), maxRows: Math.min(reviewed.maxRows, 20) };
  const actor = { ...admin, role, attributes: preview.attributes };
  const source = await findSource(preview.source);
  const granted = source && (await openingOf(actor, source))?.grant.tables.get(preview.table);
  if (!granted) {
    const hint = "If its row filter, or that of a table it follows, names an attribute, give the attribute a value.";
    throw new AppError("invalid", `${preview.table} is closed to this role.`, hint);
  }
  const sql = `SELECT * FROM ${quotePath(granted.table, source.dialect)}`;
  return runQuery({ actor, source: source.name, sql, purpose: "role-preview" });
}
