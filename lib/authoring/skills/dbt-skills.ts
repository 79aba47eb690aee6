import type { SourceGrant } from "@/lib/access/grant";
import type { DbtProject, DbtTable } from "@/lib/skills/load/from-dbt";
import type { SkillFiles } from "@/lib/skills/skill";
import { toSkillName } from "@/lib/skills/skill-files";
import { asDescription, filled, writeSkill } from "@/lib/skills/write-skill";
import { type Table, tableKey } from "@/lib/sources/catalog";

/** It has no files if none of its tables is in the source. */
export type DbtSkill = { name: string; from: string; files?: SkillFiles; notes: string[] };

type Find = (table: DbtTable) => Table | undefined;

/** What the project says of the tables that the grant has, in the catalog's spelling. */
export function dbtSkills(project: DbtProject, grant: SourceGrant, by: "folder" | "tag"): DbtSkill[] {
  const lowered = new Map([...grant.tables].map(([key, { table }]) => [key.toLowerCase(), table]));
  const find: Find = (table) => grant.tables.get(tableKey(table))?.table ?? lowered.get(tableKey(table).toLowerCase());

  const groups = new Map<string, { from: string; tables: Set<DbtTable> }>();
  for (const table of project.tables) {
    const labels = by === "folder" ? [table.folder] : table.tags;
    for (const label of labels.length > 0 ? labels : [""]) {
      const name = toSkillName(`${project.name} ${label}`) || "dbt";
      const group = groups.get(name) ?? { from: label || project.name, tables: new Set() };
      groups.set(name, group);
      group.tables.add(table);
    }
  }
  return [...groups]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, { from, tables }]) => {
      const sorted = [...tables].sort((a, b) => tableKey(a).localeCompare(tableKey(b)));
      return { name, from, ...describe(name, from, sorted, grant.source, find) };
    });
}

function describe(
  name: string,
  label: string,
  described: DbtTable[],
  source: string,
  find: Find,
): Pick<DbtSkill, "files" | "notes"> {
  const absent = new Set<string>();
  function columnOf(table: Table, wanted: string): string | undefined {
    const names = table.columns.map((column) => column.name);
    const found = names.includes(wanted) ? wanted : names.find((other) => other.toLowerCase() === wanted.toLowerCase());
    if (!found) absent.add(`${tableKey(table)}.${wanted}`);
    return found;
  }

  const tables: Record<string, unknown> = {};
  const joins = new Map<string, { from: string; to: string }>();
  for (const model of described) {
    const table = find(model);
    if (!table) {
      absent.add(tableKey(model));
      continue;
    }
    const columns = [...model.columns].flatMap(([wanted, notes]) => {
      const column = columnOf(table, wanted);
      return column ? [[column, filled(notes)]] : [];
    });
    tables[tableKey(table)] = filled({ description: model.description, columns: filled(Object.fromEntries(columns)) });
    for (const { column, to, toColumn } of model.joins) {
      const other = find(to);
      const left = columnOf(table, column);
      const right = other && columnOf(other, toColumn);
      if (!other) absent.add(tableKey(to));
      if (!other || !left || !right) continue;
      const join = { from: `${tableKey(table)}.${left}`, to: `${tableKey(other)}.${right}` };
      joins.set(JSON.stringify(join), join);
    }
  }

  const notes = absent.size > 0 ? [`Left out, since ${source} does not have them: ${[...absent].join(", ")}.`] : [];
  if (Object.keys(tables).length === 0) return { notes };
  const subjects = described.filter(find).map((table) => table.name.replaceAll("_", " "));
  const description = asDescription(`Questions about ${label}: ${subjects.join(", ")}.`);
  const instructions = "These tables are built by dbt. Go by their descriptions, and join them as listed.";
  const yaml = { type: "data-analysis", tags: ["dbt"], source, tables, joins: [...joins.values()] };
  return { notes, files: writeSkill({ name, description }, instructions, yaml) };
}
