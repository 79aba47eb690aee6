import type { SourceGrant } from "@/lib/access/grant";
import type { Skill, TableNotes, VerifiedQuery } from "../skill";
import { pruneMarkdown, type Tells } from "./prune-markdown";

export type Withheld = { name: Tells; value: Tells };

const sqlComment = /--[^\n]*|\/\*.*?\*\//gs;

/** The skill without the text that mentions what is withheld. `grant` is the asker's in the skill's source. */
export function pruneSkill(skill: Skill, grant: SourceGrant | undefined, withheld: Withheld): Skill {
  const tells: Tells = (text) => withheld.name(text) || withheld.value(text);
  const references = Object.entries(skill.references).filter(([path]) => !tells(path));
  const tables = Object.entries(skill.tables).flatMap(([key, notes]) => {
    const columns = grant?.tables.get(key)?.table.columns.map(({ name }) => name);
    return columns ? [[key, pruneNotes(notes, columns, tells)]] : [];
  });
  return {
    ...skill,
    description: pruneMarkdown(skill.description, tells),
    instructions: pruneMarkdown(skill.instructions, tells),
    references: Object.fromEntries(references.map(([path, text]) => [path, pruneMarkdown(text, tells)])),
    tags: skill.tags.filter((tag) => !tells(tag)),
    tables: Object.fromEntries(tables),
    rules: skill.rules.map((rule) => ({ ...rule, because: rule.because && pruneMarkdown(rule.because, tells) })),
    queries: skill.queries.filter((query) => !queryTells(query, withheld)),
    actions: skill.actions.filter(({ label, ask = "" }) => !tells(label) && !tells(ask)),
  };
}

function pruneNotes(table: TableNotes, visibleColumns: string[], tells: Tells): TableNotes {
  const pruned = <Notes extends Omit<TableNotes, "columns">>(notes: Notes): Notes => ({
    ...notes,
    description: notes.description && pruneMarkdown(notes.description, tells),
    synonyms: notes.synonyms.filter((synonym) => !tells(synonym)),
  });
  const columns = Object.entries(table.columns).filter(([name]) => visibleColumns.includes(name));
  return { ...pruned(table), columns: Object.fromEntries(columns.map(([name, notes]) => [name, pruned(notes)])) };
}

/** The names in the SQL itself are the validator's to judge, wherever the query is used. */
function queryTells({ questions, sql }: VerifiedQuery, withheld: Withheld): boolean {
  return [...questions, sql].some(withheld.value) || (sql.match(sqlComment) ?? []).some(withheld.name);
}
