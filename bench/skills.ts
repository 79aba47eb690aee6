// How matching a verified question grows with the number of skills: npx tsx bench/skills.ts

import { grantOver } from "@/e2e/support/granted-database";
import { systemActor } from "@/lib/access/actor";
import { matchVerified } from "@/lib/skills/match-verified";
import { parseSkill } from "@/lib/skills/parse-skill";
import type { Skill } from "@/lib/skills/skill";
import { writeSkill } from "@/lib/skills/write-skill";
import { median, timedRuns } from "./timing";

const rounds = 500;
const grants = [await grantOver({ dialect: "postgres", searchPath: ["public"], tables: [] })];

const [few, many] = [await medianWith(5), await medianWith(500)];
console.log(`${few.toFixed(3)} ms with 5 skills, ${many.toFixed(3)} ms with 500 (${(many / few).toFixed(1)} times)`);

async function medianWith(count: number): Promise<number> {
  const skills = Array.from({ length: count }, (_, index) => skillOf(index));
  const asked = { actor: systemActor, grants, skills, question: "What was measure 3 of 4 in 2024?", isFollowUp: false };
  const times = await timedRuns(rounds, async () => {
    if (!(await matchVerified(asked))) throw new Error("The question did not match.");
  });
  return median(times);
}

function skillOf(index: number): Skill {
  const name = `skill-${index}`;
  const queries = Array.from({ length: 10 }, (_, measure) => ({
    questions: [`What was measure ${measure} of ${index} in {year}?`, `{year}年${index}的指标${measure}是多少？`],
    parameters: { year: { type: "integer" } },
    sql: `SELECT :year + ${measure}`,
  }));
  const { parsed } = parseSkill(name, writeSkill({ name, description: name }, "", { queries }));
  if (!parsed) throw new Error(`${name} does not parse.`);
  return parsed.skill;
}
