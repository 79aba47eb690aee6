import type { AnswerResult } from "../turn";

export type PreviewSize = { rows: number; characters: number };

export const previewRows = 20;
const longestCell = 200;

/** A result as the model sees it: bounded in rows and characters, and saying what is left out. */
export function previewOf(result: AnswerResult, size: PreviewSize = { rows: previewRows, characters: 3000 }): string {
  const { columns, rows, truncated } = result;
  if (rows.length === 0) return "The query returned no rows.";
  const lines = [columns.map(({ name }) => name).join(" | ")];
  let room = size.characters;
  for (const row of rows.slice(0, size.rows)) {
    const line = row.map(cellText).join(" | ").slice(0, size.characters);
    room -= line.length;
    if (room < 0) break;
    lines.push(line);
  }
  const shown = lines.length - 1;
  if (truncated)
    lines.push(`(Cut: ${shown} rows of more than ${rows.length}. Only a query can count or add them all.)`);
  else if (shown < rows.length) lines.push(`(Cut here: ${shown} of ${rows.length} rows. The asker sees them all.)`);
  else if (shown > 1) lines.push(`(${shown} rows)`);
  return lines.join("\n");
}

function cellText(cell: string | null): string {
  if (cell === null) return "NULL";
  const text = cell.length > longestCell ? `${cell.slice(0, longestCell)}…(cut)` : cell;
  // Quoted, a cell cannot pass for another row or for the end of the result.
  return /[\n\r|]/.test(text) ? JSON.stringify(text) : text;
}
