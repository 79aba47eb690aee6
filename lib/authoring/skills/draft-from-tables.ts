import type { Actor } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import { grantFor } from "@/lib/sandbox/grants";
import { termsOf } from "@/lib/search/terms";
import type { SkillFiles } from "@/lib/skills/skill";
import { asDescription, filled, writeSkill } from "@/lib/skills/write-skill";
import { type Table, tableKey } from "@/lib/sources/catalog";
import { checkSkill } from "./check-skill";
import { reportOf } from "./drafts";
import { openForEditing } from "./reach";
import type { CheckReport } from "./shapes";
import { type Suggestions, suggestNotes } from "./suggest-notes";

type Request = { name: string; source: string; tables: string[]; useModel: boolean };
type Join = { from: string; to: string };

/**
 * A first skill from the catalog, its comments and its keys. It reads no stored value, since another role that is
 * granted the skill may not be allowed to. Nothing is saved.
 */
export async function draftFromTables(
  request: Request,
  actor: Actor,
  signal?: AbortSignal,
): Promise<CheckReport & { files: SkillFiles; improved: boolean }> {
  const { name, source } = request;
  await openForEditing(name, actor);
  const grant = await grantFor(actor, source);
  const tables = [...new Set(request.tables)].map((key) => {
    const table = grant.tables.get(key)?.table;
    if (!table) throw new AppError("invalid", `There is no table "${key}" in ${source}.`);
    return table;
  });

  async function draftWith(notes: Suggestions): Promise<CheckReport & { files: SkillFiles }> {
    const files = filesOf(request, tables, notes);
    return { ...reportOf(await checkSkill(name, files, actor, { quick: true })), files };
  }
  const suggested = request.useModel ? await suggestNotes(tables, actor, signal) : undefined;
  const improved = suggested && (await draftWith(suggested));
  if (improved?.ok) return { ...improved, improved: true };
  return { ...(await draftWith({ tables: {} })), improved: false };
}

/** A comment in the database outranks what the model guessed. What the model says of unknown names is dropped. */
function filesOf({ name, source }: Request, tables: Table[], suggested: Suggestions): SkillFiles {
  const notes = tables.map((table) => {
    const about = suggested.tables[tableKey(table)] ?? suggested.tables[table.name];
    const columns = table.columns.map(({ name: column, comment }) => {
      const { description, synonyms } = about?.columns?.[column] ?? {};
      return [column, filled({ description: comment ?? description, synonyms })];
    });
    const description = table.comment ?? about?.description;
    const ofColumns = filled(Object.fromEntries(columns));
    return [tableKey(table), filled({ description, synonyms: about?.synonyms, columns: ofColumns })];
  });
  const subjects = tables.map((table) => table.name.replaceAll("_", " ")).join(", ");
  const description = asDescription(suggested.description || `Questions about ${subjects}.`);
  const instructions = [suggested.instructions, tables.map((table) => outline(table, tables)).join("\n")];
  return writeSkill({ name, description }, instructions.filter(Boolean).join("\n\n"), {
    type: "data-analysis",
    source,
    tables: Object.fromEntries(notes),
    joins: tables.flatMap((table) => likelyJoins(table, tables)),
  });
}

function outline(table: Table, tables: Table[]): string {
  const code = (text: string): string => `\`${text}\``;
  const grain =
    table.primaryKey.length > 0 ? `has one row per ${table.primaryKey.map(code).join(" and ")}` : "has no key";
  const parents = tables.filter((other) => table.foreignKeys.some((key) => key.table === tableKey(other)));
  const links = parents.length > 0 ? `, and refers to ${parents.map(({ name }) => code(name)).join(", ")}` : "";
  return `- ${code(table.name)} ${grain}${links}.`;
}

/** Where no foreign key is declared, `customer_id` most likely points at the key of the one table named customers. */
function likelyJoins(table: Table, tables: Table[]): Join[] {
  const declared = new Set(table.foreignKeys.flatMap(({ columns }) => columns));
  return table.columns.flatMap((column) => {
    const terms = termsOf(column.name);
    if (declared.has(column.name) || terms.length < 2 || terms.at(-1) !== "id") return [];
    const targets = tables.flatMap((other) => {
      if (other === table || other.primaryKey.length !== 1) return [];
      const key = other.columns.find(({ name }) => name === other.primaryKey[0]);
      const isNamed = termsOf(other.name).join() === terms.slice(0, -1).join();
      return isNamed && key?.kind === column.kind ? [`${tableKey(other)}.${key.name}`] : [];
    });
    return targets.length === 1 ? targets.map((to) => ({ from: `${tableKey(table)}.${column.name}`, to })) : [];
  });
}
