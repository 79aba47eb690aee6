import type { Attributes } from "@/lib/access/actor";
import type { Policy } from "@/lib/access/role";

export type AttributeRow = {
  id: number;
  name: string;
  isList: boolean;
  /** A list has one value on each line. */
  text: string;
  /** The value that the row was made from, until it is edited: a number or a boolean is not turned into text. */
  stored?: Attributes[string];
};

export function rowsOf(attributes: Attributes): AttributeRow[] {
  return Object.entries(attributes).map(([name, stored], id) => {
    return { id, name, isList: Array.isArray(stored), text: [stored].flat().join("\n"), stored };
  });
}

/** A row that was left blank gives no attribute, so that what is filtered by it stays closed. */
export function attributesFrom(rows: AttributeRow[]): Attributes {
  const attributes: Attributes = {};
  for (const { name, isList, text, stored } of rows) {
    const lines = text.split("\n").flatMap((line) => line.trim() || []);
    const value = stored ?? (isList && lines.length > 0 ? lines : lines[0]);
    if (value !== undefined) attributes[name] = value;
  }
  return attributes;
}

export function withBlankRow(rows: AttributeRow[], name = ""): AttributeRow[] {
  return [...rows, { id: Math.max(-1, ...rows.map(({ id }) => id)) + 1, name, isList: false, text: "" }];
}

export function withRowsFor(names: string[], rows: AttributeRow[]): AttributeRow[] {
  const absent = names.filter((name) => !rows.some((row) => row.name === name));
  return absent.reduce((all, name) => withBlankRow(all, name), rows);
}

/** The `:names` in a policy's row filters. It only prompts people; the server parses the filters itself. */
export function attributesNamedBy({ sources }: Pick<Policy, "sources">): string[] {
  const filters = Object.values(sources).flatMap(({ tables }) => Object.values(tables).map((rules) => rules.rowFilter));
  const names = filters.flatMap((filter) => filter?.replace(/'[^']*'/g, "").match(/(?<=(?<!:):)[A-Za-z_]\w*/g) ?? []);
  return [...new Set(names)];
}
