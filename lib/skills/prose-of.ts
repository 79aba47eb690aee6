import type { Skill } from "./skill";

/** All the free text of a skill that an asker, or their model, can come to read. */
export function proseOf({ description, instructions, references, tags, tables, rules, actions }: Skill): string {
  const notes = Object.values(tables).flatMap((table) => [table, ...Object.values(table.columns)]);
  return [
    description,
    instructions,
    ...Object.entries(references).flat(),
    ...tags,
    ...notes.flatMap((note) => [note.description, ...note.synonyms]),
    ...rules.map(({ because }) => because),
    ...actions.flatMap(({ label, ask }) => [label, ask]),
  ].join("\n\n");
}
