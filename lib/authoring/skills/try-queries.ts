import { LRUCache } from "lru-cache";
import type { Actor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { isAppError } from "@/lib/errors";
import { runQuery } from "@/lib/sandbox/run-query";
import { singleton } from "@/lib/singleton";
import { bindValues, type Template } from "@/lib/skills/inspect-query";
import type { ParsedSkill } from "@/lib/skills/parse-skill";
import type { Problem, Skill } from "@/lib/skills/skill";
import { sampleValues } from "./sample-values";

type Remark = Pick<Problem, "severity" | "message">;

const trialMs = 5000;

// An editor saves every few seconds, mostly with the same queries.
const recent = singleton("tried-queries", () => new LRUCache<string, Remark[]>({ max: 5000, ttl: 60_000 }));

/** Puts each verified query through the checker and the database, as the editor. No row is kept. */
export async function tryQueries({ skill, lineOf }: ParsedSkill, grant: SourceGrant, actor: Actor): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [index, query] of skill.queries.entries()) {
    const place = { file: "skill.yaml", line: lineOf(["queries", index, "sql"]) };
    const key = JSON.stringify([grant.hash, query.sql, query.parameters, skill.rules]);
    try {
      const remarks = recent().get(key) ?? (await remarksOn(query, skill.rules, grant, actor));
      if (!recent().has(key)) recent().set(key, remarks);
      problems.push(...remarks.map((remark) => ({ ...place, ...remark })));
    } catch (error) {
      if (!isAppError(error)) throw error;
      problems.push({ ...place, severity: "warning", message: `The query could not be tried. ${error.message}` });
      if (error.code === "unavailable") break;
    }
  }
  return problems;
}

async function remarksOn(query: Template, rules: Skill["rules"], grant: SourceGrant, actor: Actor): Promise<Remark[]> {
  const { values, madeUp } = await sampleValues(query, grant, actor);
  const remarks: Remark[] = [];
  try {
    await runQuery({
      actor,
      source: grant.source,
      sql: await bindValues(query, values, grant),
      purpose: "skill-check",
      limits: { maxRows: 1, maxBytes: actor.role.maxBytes, timeoutMs: Math.min(actor.role.timeoutMs, trialMs) },
      mustFilterOn: rules.map(({ table, mustFilterOn, because }) => ({ table, column: mustFilterOn, because })),
      async object({ findings }) {
        for (const { rule, severity, message } of findings) {
          const isAboutStandIn = madeUp.some((value) => isDistinctive(value) && message.includes(value));
          // A verified query may be the deliberate exception to its own skill's rule.
          if (!isAboutStandIn) remarks.push({ severity: rule === "must-filter-on" ? "warning" : severity, message });
        }
        return undefined;
      },
    });
  } catch (error) {
    if (!isAppError(error) || error.code !== "query_failed") throw error;
    const tried = Object.entries(values).map(([name, value]) => `${name} = ${value}`);
    remarks.push({
      // A made-up value can be the cause, as in a division by a sum of no rows.
      severity: madeUp.length > 0 ? "warning" : "error",
      message: `The query fails${madeUp.length > 0 ? ` with ${tried.join(", ")}` : ""}. ${error.message}`,
    });
  }
  return remarks;
}

/** A short number may be in a message by chance. */
function isDistinctive(standIn: string): boolean {
  return standIn.length > 3 || standIn.startsWith("<");
}
