import type { Actor } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import { type Score, scoreCase } from "@/lib/evals/score";
import type { Result } from "@/lib/sandbox/result";
import { runQuery } from "@/lib/sandbox/run-query";
import type { SkillFiles, SkillTest } from "@/lib/skills/skill";
import type { TestResult } from "./shapes";
import { type Attempt, actingAs, attempt, type StandIn, skillToTry } from "./try-skill";

export type TestRun = { score: Score; result?: Result };
export type TestsInput = { name: string; files?: SkillFiles; only?: number[]; as?: StandIn };

/** Asks each of the skill's tests, and compares the answer's result with that of the test's SQL. */
export async function runTests(
  { name, files, only, as }: TestsInput,
  editor: Actor,
  signal: AbortSignal,
): Promise<{ tests: TestResult[]; total: number }> {
  const skill = await skillToTry(name, files, editor);
  const actor = await actingAs(as, editor);
  const tests: TestResult[] = [];
  for (const [index, test] of skill.tests.entries()) {
    if (only && !only.includes(index)) continue;
    const { score } = await runTest(test, { editor, actor, skill, source: skill.source, signal });
    tests.push({ index, question: test.question, expectedSql: test.sql, ...score });
  }
  return { tests, total: skill.tests.length };
}

export function runTest({ question, sql }: SkillTest, setting: Omit<Attempt, "question">): Promise<TestRun> {
  const { actor, source, signal } = setting;
  if (!source) throw new AppError("invalid", 'The tests need a "source" in skill.yaml.');
  return scoreCase(
    { question, gold: [sql] },
    {
      run: (gold) => runQuery({ actor, source, sql: gold, purpose: "skill-test", signal }),
      ask: () => attempt({ ...setting, question }),
    },
  );
}
