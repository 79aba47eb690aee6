import type { OpenSkillSummary, SkillSummary } from "@/lib/authoring/skills/shapes";
import { describeProblem } from "@/lib/skills/problems";
import { callApi, queryOf } from "../client";
import { indented, print, printJson, printTable } from "../output";

export async function listSkills(
  words: string[],
  options: { type?: string; tag?: string; json?: boolean },
): Promise<void> {
  const query = queryOf({ q: words.join(" "), type: options.type, tag: options.tag });
  const reply = await callApi<{ skills: SkillSummary[] }>("GET", `/skills${query}`);
  if (options.json) return printJson(reply);
  if (reply.skills.length === 0) return print("There are no such skills.");
  printTable(["name", "version", "state", "asked", "success", "description"], reply.skills.map(lineOf));
}

export async function checkHealth({ json }: { json?: boolean }): Promise<void> {
  const skills = (await publishedSkills()).filter(({ state }) => state === "published");
  const broken = skills.filter(({ health }) => health.length > 0);
  if (broken.length > 0) process.exitCode = 1;
  if (json) return printJson({ skills: skills.map(({ name, version, health }) => ({ name, version, health })) });
  for (const { name, health } of broken) print(`${name}\n${indented(health.map(describeProblem).join("\n"))}`);
  print(`${skills.length - broken.length} of ${skills.length} published skills are healthy.`);
}

/** Those that the caller may open. */
export async function publishedSkills(): Promise<OpenSkillSummary[]> {
  // An asker's list would pass for an empty one: this call needs the right to edit.
  await callApi("GET", "/skill-catalog");
  const { skills } = await callApi<{ skills: SkillSummary[] }>("GET", "/skills");
  return skills.flatMap((skill) => (skill.editable && skill.state !== "draft" ? [skill] : []));
}

function lineOf(skill: SkillSummary): string[] {
  const description =
    skill.description.length > 60 ? `${[...skill.description].slice(0, 59).join("")}…` : skill.description;
  if (!skill.editable) return [skill.name, "", "", "", "", description];
  const { name, version, state, health, usage } = skill;
  const rate = usage.successRate === null ? "" : `${Math.round(100 * usage.successRate)}%`;
  const condition = state === "published" && health.length > 0 ? "broken" : state;
  return [name, String(version || ""), condition, String(usage.questions), rate, description];
}
