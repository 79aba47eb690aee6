import { type Choices, entryOf, type FileTable, type StoredTable, type TableChoice } from "./data-file";
import { sqlName } from "./sql-name";

type Named = Omit<StoredTable, "source" | "schema">;

/** A replacement is read as the file before it was, unless the uploader now says otherwise. */
export function withEarlierChoices(choices: Choices, before: StoredTable[]): Choices {
  const merged = before.map(({ sheet, keepTotals, columns }): [string, TableChoice] => {
    const now = entryOf(choices.tables, sheet);
    const ofColumns = columns.flatMap(({ key, choice }) => {
      if (!choice) return [];
      const isOverruled = choice.format?.startsWith("decimal") ? choices.numbers : choices.dates;
      const kept = isOverruled ? { ...choice, format: undefined } : choice;
      return [[key, { ...kept, ...entryOf(now?.columns, key) }]];
    });
    return [sheet, { keepTotals, ...now, columns: { ...now?.columns, ...Object.fromEntries(ofColumns) } }];
  });
  return { ...choices, tables: { ...choices.tables, ...Object.fromEntries(merged) } };
}

/** Names a file's tables. Those that it had before keep their names, which roles and skills use, and their notes. */
export function nameTables(
  file: { name: string; tables: FileTable[] },
  before: StoredTable[],
  others: StoredTable[],
): Named[] {
  const stem = file.name.replace(/\.[^.]*$/, "");
  const isSingle = file.tables.length === 1;
  const taken = new Set([...others, ...before].map(({ table }) => table));
  return file.tables.map((table) => {
    const { sheet, primaryKey } = table;
    const earlier = isSingle && before.length === 1 ? before[0] : before.find((one) => one.sheet === sheet);
    const keepsOwnName = primaryKey !== undefined && !taken.has(sqlName(sheet, "data"));
    const afterFile = isSingle ? stem : `${stem} ${sheet}`;
    const name = earlier?.table ?? sqlName(keepsOwnName ? sheet : afterFile, "data", taken);
    taken.add(name);
    const columns = table.columns.map((column) => {
      const { unit, definition } = earlier?.columns.find(({ key }) => key === column.key) ?? {};
      return { ...column, unit, definition };
    });
    return { ...table, table: name, columns, definition: earlier?.definition };
  });
}
