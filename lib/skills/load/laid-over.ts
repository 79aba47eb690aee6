import { isDeepStrictEqual } from "node:util";
import { parse, parseDocument } from "yaml";
import type { SkillFiles } from "../skill";
import { yamlStyle } from "../write-skill";
import type { FoundSkill } from "./found-skill";

/** The files that an import leaves. Other formats have no room for tables, rules or queries, so a skill keeps its own. */
export function laidOver(current: SkillFiles | undefined, found: FoundSkill): SkillFiles {
  const files = found.partial ? { ...current, ...found.files } : found.files;
  const own = current?.["skill.yaml"];
  if (!found.converted || own === undefined) return files;
  return { ...files, "skill.yaml": withKeysOf(own, found.files["skill.yaml"] ?? "") };
}

function withKeysOf(own: string, stated: string): string {
  const document = parseDocument(own, { merge: true });
  const before = document.toJS() ?? {};
  const keys = parse(stated) ?? {};
  if (keys.requires) keys.requires = { ...before.requires, ...keys.requires };
  const changed = Object.entries(keys).filter(([key, value]) => !isDeepStrictEqual(before[key], value));
  for (const [key, value] of changed) document.set(key, value);
  return changed.length > 0 ? document.toString(yamlStyle) : own;
}
