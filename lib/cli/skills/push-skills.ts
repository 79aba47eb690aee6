import { basename, resolve } from "node:path";
import { diffComm } from "node-diff3";
import type { FileChange, Imported } from "@/lib/authoring/skills/shapes";
import { writeZip } from "@/lib/skills/load/zip";
import { describeProblem, errorsIn } from "@/lib/skills/problems";
import { callApi, queryOf } from "../client";
import { indented, print, printJson, showProgress } from "../output";
import { readLocal } from "./read-local";

type Options = {
  note?: string;
  draft?: boolean;
  replaceDrafts?: boolean;
  dryRun?: boolean;
  source?: string;
  by?: string;
  json?: boolean;
};

export async function pushSkills(paths: string[], { json, ...options }: Options): Promise<void> {
  const skills: Imported[] = [];
  try {
    for (const path of paths) skills.push(...(await sendSkills(path, options)));
  } finally {
    // What earlier paths have published is told, even if a later one fails.
    if (skills.length > 0) report(skills, { json, ...options });
  }
}

function report(skills: Imported[], { json, dryRun }: Options): void {
  if (skills.some(({ problems }) => errorsIn(problems).length > 0)) process.exitCode = 1;
  if (json) {
    printJson({ skills });
    return;
  }
  for (const skill of skills) {
    print(`${skill.name}: ${dryRun ? verdictOf(skill) : outcomeOf(skill)}`);
    const problems = skill.problems.map((problem) => `${problem.severity}: ${describeProblem(problem)}`);
    for (const line of [...problems, ...skill.notes, ...(skill.changes ?? []).map(diffOf)]) print(indented(line));
  }
}

export async function sendSkills(path: string, options: Omit<Options, "json">): Promise<Imported[]> {
  const entries = await readLocal(path);
  const [only] = entries.size === 1 ? entries : [];
  const isOneFile = only !== undefined && !only[0].includes("/");
  const filename = isOneFile ? only[0] : `${basename(resolve(path))}/`;
  showProgress(`${options.dryRun ? "Checking" : "Sending"} ${path}`);
  const bytes = isOneFile ? only[1] : writeZip(entries);
  const reply = await callApi<{ skills: Imported[] }>("POST", `/skills${queryOf({ filename, ...options })}`, bytes);
  return reply.skills;
}

function verdictOf({ problems, outcome }: Imported): string {
  if (errorsIn(problems).length > 0) return "has errors";
  return outcome === "unchanged" ? "fine, and unchanged" : "fine";
}

function outcomeOf({ outcome, version, from }: Imported): string {
  return {
    published: `published as version ${version}`,
    unchanged: "unchanged",
    draft: "kept as a draft, to finish in the editor",
    refused: `refused (${from})`,
  }[outcome];
}

function diffOf({ path, before, after = "" }: FileChange): string {
  if (before === undefined) return `${path} is new.`;
  const lines = diffComm(before.split("\n"), after.split("\n")).flatMap(({ common, buffer1 = [], buffer2 = [] }) =>
    common
      ? common.slice(-2).map((line) => `  ${line}`)
      : [...buffer1.map((line) => `- ${line}`), ...buffer2.map((line) => `+ ${line}`)],
  );
  return [`${path}:`, ...lines].join("\n");
}
