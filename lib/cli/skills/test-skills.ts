import { existsSync } from "node:fs";
import type { SkillDetail, TestResult } from "@/lib/authoring/skills/shapes";
import { AppError } from "@/lib/errors";
import { findSkills } from "@/lib/skills/load/find-skills";
import { isZip, readZip } from "@/lib/skills/load/zip";
import { parseSkill } from "@/lib/skills/parse-skill";
import { problemsError } from "@/lib/skills/problems";
import type { SkillFiles } from "@/lib/skills/skill";
import { skillNameSchema } from "@/lib/skills/skill-files";
import { callApi } from "../client";
import { print, printJson, showProgress } from "../output";
import { patiently } from "../patiently";
import { printMiss } from "../print-score";
import { publishedSkills } from "./list-skills";
import { readLocal } from "./read-local";

type Options = { as?: string; attribute?: string[]; json?: boolean };
type Target = { name: string; files: SkillFiles };

export async function testSkills(given: string[], { as: role, attribute = [], json }: Options): Promise<void> {
  const as = role === undefined ? undefined : { role, attributes: Object.fromEntries(attribute.map(attributeOf)) };
  const serving = given.length > 0 ? [] : (await publishedSkills()).filter(({ state }) => state === "published");
  const targets: Target[] = [];
  for (const { name } of serving) targets.push(await fromServer(name));
  for (const target of given) {
    const isName = skillNameSchema.safeParse(target).success && !existsSync(target);
    targets.push(...(isName ? [await fromServer(target)] : await fromDisk(target)));
  }

  const tests: (TestResult & { skill: string })[] = [];
  for (const { name, files } of targets) {
    const { parsed, problems } = parseSkill(name, files);
    if (!parsed) throw problemsError(problems, `The skill is "${name}".`);
    for (const index of parsed.skill.tests.keys()) {
      const body = { files, only: [index], as };
      const reply = await patiently(() => callApi<{ tests: TestResult[] }>("POST", `/skills/${name}/tests`, body));
      for (const test of reply.tests) {
        showProgress(`${name} ${index + 1}/${parsed.skill.tests.length}  ${test.verdict}  ${test.question}`);
        tests.push({ skill: name, ...test });
      }
    }
  }

  const misses = tests.filter(({ verdict }) => verdict !== "right");
  if (misses.length > 0) process.exitCode = 1;
  if (json) return printJson({ tests });
  for (const miss of misses) printMiss(`${miss.skill}: ${miss.question}`, miss.expectedSql, miss);
  print(
    tests.length === 0 ? "There are no tests." : `\n${tests.length - misses.length} of ${tests.length} tests pass.`,
  );
}

async function fromServer(name: string): Promise<Target> {
  const { files, draft } = await callApi<SkillDetail>("GET", `/skills/${name}`);
  const found = files ?? draft?.files;
  if (!found) throw new AppError("not_found", `"${name}" has not been published.`);
  return { name, files: found };
}

async function fromDisk(path: string): Promise<Target[]> {
  const entries = await readLocal(path);
  const [only] = entries.size === 1 ? entries.values() : [];
  const found = findSkills(only && isZip(only) ? readZip(only) : entries);
  if (found.length === 0) throw new AppError("invalid", `There is no skill in ${path}.`);
  const unread = found.find(({ problems }) => problems.length > 0);
  if (unread) throw problemsError(unread.problems, `The skill is at ${unread.from}.`);
  return found;
}

function attributeOf(pair: string): [string, string] {
  const [name = "", ...value] = pair.split("=");
  if (value.length === 0) throw new AppError("invalid", `--attribute takes name=value, not "${pair}".`);
  return [name, value.join("=")];
}
