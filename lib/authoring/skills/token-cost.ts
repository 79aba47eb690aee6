import { estimateTokens } from "@/lib/models/tokens";
import type { Skill } from "@/lib/skills/skill";
import type { TokenCost } from "./shapes";

/** What the skill itself adds to a prompt, at most. The tables' own columns and the examples come on top. */
export function tokenCost({ name, description, instructions, tables, joins, rules, references }: Skill): TokenCost {
  const notes = Object.values(tables)
    .flatMap((table) => [{ ...table, unit: "", values: [] }, ...Object.values(table.columns)])
    .flatMap((note) => [note.description, note.unit, ...note.synonyms, ...note.values]);
  const links = joins.map(({ from, to }) => `${from.table}.${from.column} = ${to.table}.${to.column}`);
  const conditions = rules.flatMap(Object.values);
  return {
    listed: estimateTokens(`${name}: ${description}`),
    loaded: estimateTokens([instructions, ...notes, ...links, ...conditions].filter(Boolean).join("\n")),
    references: estimateTokens(Object.values(references).join("\n")),
  };
}
