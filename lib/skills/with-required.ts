import type { Skill } from "./skill";

/** The chosen skills, then those that they require, each once. One that is not available stays out. */
export function withRequired(chosen: Skill[], available: Skill[]): Skill[] {
  const byName = new Map(available.map((skill) => [skill.name, skill]));
  const found = new Map(chosen.map((skill) => [skill.name, skill]));
  for (const skill of found.values()) {
    for (const name of skill.requires.skills) {
      const required = byName.get(name);
      if (required && !found.has(name)) found.set(name, required);
    }
  }
  return [...found.values()];
}
