import { createReadStream } from "node:fs";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { encodingOf } from "@/lib/encoding-of";
import { AppError } from "@/lib/errors";
import type { Choices } from "../data-file";
import { fileLimits } from "../limits";
import { isTidy, type Row, type Sheet, tidyCell } from "./sheet";

type Dialect = { delimiter: string; newline: "\n" | "\r" };

/** On a tie the earlier wins, since commas also stand in numbers. The last never occurs, and leaves one column. */
const separators = ["\t", ";", "|", ",", "\u001f"];

const pieceBytes = 2 ** 15;

/** `start` is the file's first bytes. */
export function readCsv(path: string, start: Buffer, choices: Choices): Sheet {
  const encoding = choices.encoding ?? encodingOf(start);
  if (!iconv.encodingExists(encoding)) throw new AppError("invalid", `There is no encoding named "${encoding}".`);
  const sample = iconv.decode(start, encoding).slice(0, 200_000);
  if (/^\s*(<(!doctype|html|\?xml|table)|%PDF|\[\s*\{\s*"|\{\s*"[^"\n]*"\s*:)/i.test(sample)) {
    throw new AppError("invalid", "The file is a web page, XML, PDF or JSON, not a table.", "Save it as CSV or XLSX.");
  }
  const newline = sample.split(/\r(?!\n)/).length > sample.split("\n").length ? "\r" : "\n";
  const separator = choices.separator ?? /^"?sep=(.)"?[\r\n]/i.exec(sample)?.[1] ?? separatorOf(sample, newline);
  // A quote opens a field only directly after the separator.
  const isSpaced = sample.includes(`${separator} "`) && !sample.includes(`${separator}"`);
  const spaced: Dialect = { delimiter: `${separator} `, newline };
  const plain: Dialect = { delimiter: separator, newline };
  const dialect = isSpaced && evenRows(sample, spaced) >= evenRows(sample, plain) ? spaced : plain;
  return { name: "", separator, rows: () => rowsOf(decoded(path, encoding), dialect) };
}

function separatorOf(sample: string, newline: Dialect["newline"]): string {
  const isOneColumnOfNumbers = /^[^,;\t|\r\n]+(?:[\r\n]+-?\d[\d.]*(?:,\d+)?)+[\r\n]*$/.test(sample.slice(0, 2000));
  const scores = separators.map((delimiter) => evenRows(sample, { delimiter, newline }));
  const best = Math.max(...scores);
  return (isOneColumnOfNumbers || best === 0 ? separators.at(-1) : separators[scores.indexOf(best)]) ?? ",";
}

/** How many of the first rows have the same number of fields, or 0 if most have only one. */
function evenRows(sample: string, dialect: Dialect): number {
  const { data } = Papa.parse<string[]>(sample, { ...dialect, preview: 200, skipEmptyLines: "greedy" });
  const widths = data.map((cells) => cells.length);
  const firstSplit = widths.findIndex((width) => width > 1);
  const split = widths.slice(Math.max(firstSplit, 0));
  const countOf = (width: number): number => split.filter((other) => other === width).length;
  const best = Math.max(0, ...[...new Set(split)].filter((width) => width > 1).map(countOf));
  return split.length < widths.length && best <= Math.max(countOf(1), 1) ? 0 : best;
}

async function* decoded(path: string, encoding: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(encoding, { fatal: true });
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) {
      // The rows of a small piece are garbage before the collector runs.
      for (let at = 0; at < chunk.length; at += pieceBytes) yield decoder.write(chunk.subarray(at, at + pieceBytes));
    }
    yield decoder.end() ?? "";
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new AppError(
      "invalid",
      `The file is not all text in ${encoding}.`,
      "Save it as UTF-8, or name its encoding.",
    );
  }
}

async function* rowsOf(texts: AsyncIterable<string>, dialect: Dialect): AsyncGenerator<Row[]> {
  const parser = new Papa.Parser(dialect);
  let rest = "";
  let number = 0;

  function parse(text: string, isLast: boolean): Row[] {
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, !isLast);
    const fault = errors.find(({ row = 0 }) => row < data.length);
    rest = text.slice(meta.cursor);
    if (fault || rest.length > fileLimits.rowCharacters) {
      const message = `Row ${number + (fault?.row ?? data.length) + 1} has a quote that is not closed, or is too long.`;
      throw new AppError("invalid", message, 'Inside a quoted value, write a quote twice: "say ""hello""".');
    }
    const tidy = isTidy(text) ? (cell: string) => cell.trim() : tidyCell;
    return data.map((cells) => ({ number: ++number, cells: cells.map(tidy) }));
  }

  for await (const text of texts) yield parse(rest + text, false);
  yield parse(`${rest}${dialect.newline}`, true);
}
