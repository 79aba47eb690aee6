import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isSeq, parse, parseDocument } from "yaml";
import { AppError } from "@/lib/errors";
import { isRecord } from "@/lib/json";
import type { SkillFiles } from "@/lib/skills/skill";
import { yamlStyle } from "@/lib/skills/write-skill";

/**
 * Applies what changed between two imports to the skill as it is now, key by key. Whatever a person has changed, added
 * or deleted since stays so, with their comments.
 */
export function keepEdits(
  base: SkillFiles,
  next: SkillFiles,
  current: SkillFiles,
): { files: SkillFiles; notes: string[] } {
  const document: Document = parseDocument(current["skill.yaml"] ?? "");
  const before: unknown = document.errors.length === 0 ? (document.toJS() ?? {}) : undefined;
  if (!isRecord(before)) {
    throw new AppError("conflict", "The draft's skill.yaml is not valid YAML. Mend it, then import again.");
  }
  const { joins: oldJoins = [], ...old } = parse(base["skill.yaml"] ?? "") ?? {};
  const { joins: newJoins = [], ...fresh } = parse(next["skill.yaml"] ?? "") ?? {};
  const notes: string[] = [];

  function merge(path: string[], was: unknown, is: unknown, theirs: unknown): void {
    if (isDeepStrictEqual(was, is) || isDeepStrictEqual(is, theirs)) return;
    if (isDeepStrictEqual(was, theirs) && !(isRecord(was) && isRecord(is))) {
      if (is === undefined) document.deleteIn(path);
      else document.setIn(path, document.createNode(is));
    } else if (isRecord(theirs) && isRecord(is)) {
      const earlier = isRecord(was) ? was : {};
      const node = document.getIn(path);
      if (isMap(node) && node.items.length === 0) node.flow = false;
      for (const key of Object.keys({ ...earlier, ...is })) merge([...path, key], earlier[key], is[key], theirs[key]);
    } else if (theirs !== undefined || is !== undefined) {
      const change = is === undefined ? "dropped" : "changed";
      notes.push(`Kept the edit of ${path.join(" > ")}, although dbt has ${change} it.`);
    }
  }
  merge([], old, fresh, before);
  mergeJoins(document, oldJoins, newJoins);

  const files = { ...current };
  if (!isDeepStrictEqual(document.toJS(), before)) files["skill.yaml"] = document.toString(yamlStyle);
  if (current["SKILL.md"] === base["SKILL.md"]) files["SKILL.md"] = next["SKILL.md"] ?? "";
  return { files, notes };
}

function mergeJoins(document: Document, was: unknown[], is: unknown[]): void {
  const has = (list: unknown[], join: unknown): boolean => list.some((other) => isDeepStrictEqual(other, join));
  const theirs: unknown[] = [document.toJS()?.joins ?? []].flat();
  const added = is.filter((join) => !has(was, join) && !has(theirs, join));
  const node = document.get("joins");
  if (isSeq(node)) {
    node.items = node.items.filter((_, index) => !has(was, theirs[index]) || has(is, theirs[index]));
    for (const join of added) node.add(document.createNode(join));
  } else if (added.length > 0) document.set("joins", document.createNode(added));
}
