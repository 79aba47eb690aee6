import { AppError } from "@/lib/errors";
import { type Choices, type ColumnChoice, entryOf, type PreviewedTable } from "../data-file";
import { fileLimits } from "../limits";
import { sqlName, systemColumns } from "../sql-name";
import { observe, type Profile, startProfile } from "./column-profile";
import { copyLine, fieldOf, type Observed } from "./copy-line";
import { findHeader } from "./find-header";
import { type Planned, planColumns } from "./plan-columns";
import { filledIn, type Row, type Sheet } from "./sheet";
import { createSieve, type Layout } from "./sift-rows";

/** Takes a table's rows in PostgreSQL's COPY format. `start` may come again, and then the rows so far are void. */
export type Sink = { start(columns: Planned[]): void; write(lines: Buffer): void };

type Pass = { layout: Layout; choices: Choices; rows: ReturnType<Sheet["rows"]>; expected?: Planned[]; sink?: Sink };
type Converted = PreviewedTable & { columns: Planned[] };

const headSize = { rows: 1100, characters: 5_000_000 };
// Lines become bytes in small pieces, so that the garbage collector never has to move them.
const pieceCharacters = 16_000;
const piecesInBatch = 200;
const previewedRows = 8;

/**
 * Reads a sheet as a table, or as nothing if it is empty. Rows are written with the types that the first of them show,
 * while all are checked; only if a later one changes a type is the sheet read again.
 */
export async function convertSheet(sheet: Sheet, choices: Choices, sink?: Sink): Promise<PreviewedTable | undefined> {
  const head = await headOf(sheet);
  if (head.length === 0 && !sheet.columns) return undefined;
  const { headerRow, keepTotals } = entryOf(choices.tables, sheet.name) ?? {};
  const header = sheet.columns
    ? { row: 0, labels: sheet.columns, units: [], titles: [], endsAt: 0 }
    : findHeader(head, headerRow);
  const layout = { sheet, head, header, keepTotals };

  const { columns: expected } = await readRows({ layout, choices, rows: [head] });
  const table = await readRows({ layout, choices, rows: sheet.rows(), expected, sink });
  if (!sink || isSamePlan(expected, table.columns) || table.columns.some((column) => column.question)) return table;
  return readRows({ layout, choices, rows: sheet.rows(), expected: table.columns, sink }, true);
}

async function readRows({ layout, choices, rows, expected = [], sink }: Pass, isSettled = false): Promise<Converted> {
  const { sheet, header, keepTotals } = layout;
  const chosen = entryOf(choices.tables, sheet.name)?.columns;
  const profiles: Profile[] = [];
  const shown: { row: Row; readings: Observed }[] = [];
  const readings: Observed = [];
  const pieces: Buffer[] = [];
  let rowCount = 0;
  let lines = "";
  let isWriting = sink !== undefined;
  const plan = (): Planned[] => planColumns(profiles, layout, choices);

  function flush(isLast = false): void {
    if (lines !== "") pieces.push(Buffer.from(lines));
    lines = "";
    if (!isLast && pieces.length < piecesInBatch) return;
    const batch = Buffer.concat(pieces.splice(0));
    isWriting &&= isSettled || isSamePlan(expected, plan());
    if (isWriting && batch.length > 0) sink?.write(batch);
  }

  const sieve = createSieve(layout, (row) => {
    const { cells, number, numeric } = row;
    for (let place = 0; place < cells.length; place++) {
      const cell = cells[place];
      if (!cell) continue;
      const profile = profiles[place] ?? addProfiles(profiles, place, header.labels, chosen);
      readings[place] = observe(profile, cell, number, numeric?.includes(place));
    }
    if (rowCount++ < previewedRows) shown.push({ row, readings: [...readings] });
    if (isWriting) lines += copyLine(row, readings, expected);
    if (lines.length > pieceCharacters) flush();
  });

  addProfiles(profiles, Math.max(header.labels.findLastIndex(Boolean), 0), header.labels, chosen);
  sink?.start(expected);
  for await (const batch of rows) for (const row of batch) if (sheet.columns || filledIn(row) > 0) sieve.sift(row);
  const sifted = sieve.end();
  flush(true);
  const columns = plan();
  const { name, primaryKey, foreignKeys } = sheet;
  const previewed = shown.map((one) =>
    columns.map((column) => fieldOf(one.row, one.readings, column)?.slice(0, 200) ?? null),
  );
  const table = { sheet: name, columns, rowCount, headerRow: header.row, keepTotals, primaryKey, foreignKeys };
  return { ...table, ...sifted, rows: previewed };
}

async function headOf(sheet: Sheet): Promise<Row[]> {
  const head: Row[] = [];
  let characters = 0;
  for await (const batch of sheet.rows()) {
    for (const row of batch) {
      if (filledIn(row) > 0) head.push(row);
      characters += row.cells.join().length;
      if (head.length >= headSize.rows || (head.length > 0 && characters > headSize.characters)) return head;
    }
  }
  return head;
}

/** Names the columns up to `last`. A column without a header is met only when it has a value. */
function addProfiles(
  profiles: Profile[],
  last: number,
  labels: string[],
  chosen?: Record<string, ColumnChoice>,
): Profile {
  if (last >= fileLimits.columns) throw new AppError("too_large", `A table may have ${fileLimits.columns} columns.`);
  const taken = (field: "key" | "name"): Set<string> =>
    new Set([...systemColumns, ...profiles.map((one) => one[field])]);
  const header = (labels[profiles.length] ?? "").slice(0, 200).toWellFormed();
  const key = sqlName(header, `column_${profiles.length + 1}`, taken("key"));
  const choice = entryOf(chosen, key);
  const profile = startProfile({ key, header, choice, name: sqlName(choice?.name || key, key, taken("name")) });
  return profiles.push(profile) > last ? profile : addProfiles(profiles, last, labels, chosen);
}

function isSamePlan(one: Planned[], other: Planned[]): boolean {
  const outline = (columns: Planned[]): string =>
    columns.map(({ place, type, format }) => [place, type, format]).join();
  return outline(one) === outline(other);
}
