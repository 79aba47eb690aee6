import type { Actor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { isAppError } from "@/lib/errors";
import { sameResult } from "@/lib/evals/same-result";
import { orderCounts } from "@/lib/evals/score";
import { grantsFor } from "@/lib/sandbox/grants";
import type { Result } from "@/lib/sandbox/result";
import { runQuery } from "@/lib/sandbox/run-query";
import { fitToSource, servable } from "@/lib/skills/fit-to-source";
import { bindValues } from "@/lib/skills/inspect-query";
import type { Skill, SkillFiles, VerifiedQuery } from "@/lib/skills/skill";
import { fillWording, wordingKey, wordingOf } from "@/lib/skills/wording";
import { checkSkill } from "./check-skill";
import { findDraft, reportOf, workingFiles } from "./drafts";
import { openForEditing } from "./reach";
import { readersOf } from "./readers-of";
import { runTest, type TestRun } from "./run-tests";
import { sampleValues } from "./sample-values";
import type { AnswerChange, PublishPreview } from "./shapes";
import { skillToTry } from "./try-skill";

type Side = { skill: Skill; grant?: SourceGrant };
type Worded = { question: string; query: VerifiedQuery; grant: SourceGrant };

/** Who would read the skill, and which answers publishing it would alter. `tests` asks each test twice. */
export async function previewPublish(
  { name, files: sent, tests }: { name: string; files?: SkillFiles; tests: boolean },
  actor: Actor,
  signal: AbortSignal,
): Promise<PublishPreview> {
  const files = await workingFiles(name, sent, actor);
  const published = await openForEditing(name, actor);
  const checked = await checkSkill(name, files, actor);
  const report = reportOf(checked);
  const draft = await findDraft(name, actor);
  const stale = draft !== undefined && draft.baseVersion !== (published?.skill.version ?? 0);
  const preview = { ...report, roles: await readersOf(name), stale };
  if (!report.ok || !checked.read) return { ...preview, answers: [] };

  const grants = await grantsFor(actor);
  const sideOf = async (skill: Skill): Promise<Side> => {
    const fit = await fitToSource(skill, grants);
    return { skill: servable(skill, fit), grant: fit.grant };
  };
  const before = published?.enabled ? await sideOf(published.skill) : undefined;
  const answers = await verifiedChanges(before, await sideOf(checked.read.skill), actor, signal);
  if (tests) answers.push(...(await testChanges(before?.skill, await skillToTry(name, files, actor), actor, signal)));
  return { ...preview, answers };
}

async function verifiedChanges(
  before: Side | undefined,
  after: Side,
  actor: Actor,
  signal: AbortSignal,
): Promise<AnswerChange[]> {
  const [old, next] = [wordingsOf(before), wordingsOf(after)];
  const changes: AnswerChange[] = [];
  for (const [key, { question, query }] of old) {
    if (!next.has(key)) changes.push({ kind: "verified", question, change: "removed", sqlBefore: query.sql });
  }
  for (const [key, now] of next) {
    const was = old.get(key);
    if (was?.query.sql === now.query.sql && was.grant === now.grant) continue;
    const sql = { sqlBefore: was?.query.sql, sqlAfter: now.query.sql };
    const outcome = was ? await compareVerified(was, now, actor, signal) : { change: "added" as const };
    changes.push({ kind: "verified", question: now.question, ...sql, ...outcome });
  }
  return changes;
}

function wordingsOf(side: Side | undefined): Map<string, Worded> {
  const { skill, grant } = side ?? {};
  if (!skill || !grant) return new Map();
  return new Map(
    skill.queries.flatMap((query) =>
      query.questions.map((question) => {
        const types = wordingOf(question).names.map((name) => query.parameters[name]?.type);
        return [`${wordingKey(question)} ${types}`, { question, query, grant }];
      }),
    ),
  );
}

async function compareVerified(
  was: Worded,
  now: Worded,
  actor: Actor,
  signal: AbortSignal,
): Promise<Partial<AnswerChange> & Pick<AnswerChange, "change">> {
  try {
    const { values, madeUp } = await sampleValues(now.query, now.grant, actor);
    const inOrder = wordingOf(now.question).names.map((name) => values[name] ?? "");
    const run = async ({ question, query, grant }: Worded): Promise<Result> => {
      const own = Object.fromEntries(wordingOf(question).names.map((name, index) => [name, inOrder[index] ?? ""]));
      const sql = await bindValues(query, own, grant);
      return runQuery({ actor, source: grant.source, sql, purpose: "skill-test", signal });
    };
    const [old, next] = [await run(was), await run(now)];
    const question = fillWording(now.question, values);
    if (old.columns.length !== next.columns.length || !sameResult(old, next, true)) {
      return { question, change: "altered" };
    }
    // Two queries agree too easily on a made-up value that matches nothing, or on their first rows.
    return { question, change: madeUp.length > 0 || old.truncated || next.truncated ? "unknown" : "same" };
  } catch (error) {
    if (!isAppError(error) || error.code === "cancelled") throw error;
    return { change: "unknown" };
  }
}

async function testChanges(
  published: Skill | undefined,
  skill: Skill,
  actor: Actor,
  signal: AbortSignal,
): Promise<AnswerChange[]> {
  const changes: AnswerChange[] = [];
  for (const test of skill.tests) {
    const setting = { editor: actor, actor, source: skill.source, signal };
    const before = await runTest(test, { ...setting, skill: published });
    const after = await runTest(test, { ...setting, skill });
    changes.push({
      kind: "test",
      question: test.question,
      change: changeBetween(before, after, orderCounts(test)),
      sqlBefore: before.score.sql,
      sqlAfter: after.score.sql,
      before: before.score.verdict,
      after: after.score.verdict,
    });
  }
  return changes;
}

function changeBetween(before: TestRun, after: TestRun, ordered: boolean): AnswerChange["change"] {
  const { verdict } = after.score;
  if (before.score.verdict !== verdict) return "altered";
  if (verdict === "unscored" || verdict === "failed") return "unknown";
  if (verdict !== "wrong" || (!before.result && !after.result)) return "same";
  return before.result && after.result && sameResult(before.result, after.result, ordered) ? "same" : "altered";
}
