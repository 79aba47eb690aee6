import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { AppError } from "@/lib/errors";
import type { DataFile, FileColumn, FileTable, Preview } from "@/lib/files/data-file";
import { mostBytesOf } from "@/lib/files/limits";
import { callApi, queryOf } from "./client";
import { print, printJson, printTable, showProgress } from "./output";

export type ImportOptions = { json?: boolean; preview?: boolean } & {
  [option in "name" | "dates" | "numbers" | "encoding" | "separator" | "tables"]?: string;
};
type Reply = DataFile | Preview;

export async function runImport(file: string, { json, ...options }: ImportOptions): Promise<void> {
  const startedAt = Date.now();
  const ticks = setInterval(() => showProgress(`Importing, ${Math.round((Date.now() - startedAt) / 1000)} s`), 5000);
  const reply = await (/^https?:\/\//i.test(file) ? fromAddress : fromDisk)(file, options).finally(() =>
    clearInterval(ticks),
  );
  if (json) return printJson(reply);
  for (const table of reply.tables) {
    const name =
      "table" in table ? `${table.schema}.${table.table} in the source ${table.source}` : table.sheet || reply.name;
    print(`${name}: ${table.rowCount} ${table.rowCount === 1 ? "row" : "rows"}\n`);
    printTable(
      ["column", "type", "note"],
      table.columns.map((column) => [column.name, column.type, noteOn(column)]),
    );
    print(["", ...remarksOn(table)].join("\n"));
  }
}

async function fromDisk(path: string, { name = basename(path), ...query }: ImportOptions): Promise<Reply> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new AppError("not_found", `There is no file at ${path}.`);
  const most = mostBytesOf(name);
  if (found.size > most) throw new AppError("too_large", `The file is over the limit of ${most / 1e6} MB.`);
  return callApi("PUT", `/files/${encodeURIComponent(name)}${queryOf(query)}`, await openAsBlob(path));
}

function fromAddress(url: string, { name, preview, tables, ...choices }: ImportOptions): Promise<Reply> {
  return callApi("POST", "/files", { url, name, preview, choices: { ...choices, tables } });
}

function noteOn({ writtenUnit, unit = writtenUnit, emptied, stray, question }: FileColumn): string {
  const notes = [
    unit && `in ${unit}`,
    emptied && `${emptied} such as "n/a" left empty`,
    stray && `text, because row ${stray.row} has "${stray.text}"`,
    question && `"${question.text}" could be ${question.formats.join(" or ")}`,
  ];
  return notes.filter(Boolean).join("; ");
}

function remarksOn({ leftOut, leftOutCount, doubts }: FileTable): string[] {
  const why = { total: "it looks like a total", short: "it has too few fields" };
  return [
    ...leftOut.map(({ row, reason, text }) => `Left out row ${row} (${reason}): ${text}`),
    ...(leftOutCount > leftOut.length ? [`Left out ${leftOutCount - leftOut.length} more.`] : []),
    ...doubts.map(({ row, reason, text }) => `Kept row ${row}, though ${why[reason]}: ${text}`),
  ];
}
