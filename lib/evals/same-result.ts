import type { Result } from "@/lib/sandbox/result";
import { type Cell, cellOf, compareCells, compareRows } from "./cells";
import { sortOf } from "./sort-of";

export type Compared = Pick<Result, "sql" | "columns" | "rows">;

type Rows = Cell[][];

// Columns that hold the same values can be paired in very many ways.
const mostPairings = 10_000;

/**
 * Whether a result says what the expected one does. Each expected column needs a column of its own with the same
 * values, row by row; names, types and extra columns do not matter. Extra rows do, unless they are mere repeats in a
 * result of the same width. With `ordered`, rows that tie on the sort key may still come in any order.
 */
export function sameResult(expected: Compared, given: Compared, ordered = false): boolean {
  const isAsWide = given.columns.length === expected.columns.length;
  if (expected.rows.length === 0) return given.rows.length === 0 && isAsWide;
  const [wanted, got] = [cellsOf(expected), cellsOf(given)];
  const sort = ordered ? sortOf(expected) : undefined;
  const givenKey = sort && sortOf(given)?.column;

  function agree(left: Rows, right: Rows): boolean {
    for (const pairing of pairings(left, right)) {
      const paired = right.map((row) => pairing.map((column) => row[column] ?? null));
      if (!equal(left.toSorted(compareRows), paired.toSorted(compareRows))) continue;
      if (!sort) return true;
      const key = sort.column ?? pairing.indexOf(givenKey ?? -1);
      if (key < 0 ? equal(left, paired) : equal(columnOf(left, key), columnOf(paired, key))) return true;
    }
    return false;
  }
  return agree(wanted, got) || (isAsWide && agree(distinct(wanted), distinct(got)));
}

/** Each way of giving every left column a right one that holds the same values in some order. */
function* pairings(left: Rows, right: Rows): Generator<number[]> {
  if (left.length !== right.length) return;
  const sortedColumns = (rows: Rows): Rows[] => (rows[0] ?? []).map((_, at) => columnOf(rows, at).sort(compareRows));
  const offered = sortedColumns(right);
  const options = sortedColumns(left).map((column) =>
    offered.flatMap((other, at) => (equal(column, other) ? [at] : [])),
  );
  let steps = 0;
  function* extend(chosen: number[]): Generator<number[]> {
    const next = options[chosen.length];
    if (!next) yield chosen;
    for (const column of next ?? []) {
      if (!chosen.includes(column) && steps++ < mostPairings) yield* extend([...chosen, column]);
    }
  }
  yield* extend([]);
}

function cellsOf({ rows }: Compared): Rows {
  return rows.map((row) => row.map(cellOf));
}

function columnOf(rows: Rows, at: number): Rows {
  return rows.map((row) => [row[at] ?? null]);
}

function distinct(rows: Rows): Rows {
  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}

function equal(left: Rows, right: Rows): boolean {
  return left.every((row, index) => row.every((cell, at) => compareCells(cell, right[index]?.[at] ?? null) === 0));
}
