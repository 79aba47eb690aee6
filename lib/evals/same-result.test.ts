import { expect, test } from "vitest";
import { readCases } from "./read-cases";
import { sameResult } from "./same-result";

/** Rows are parted by `|` and cells by `,`. The columns are named a, b and c. */
function result(text: string, sql = "SELECT 1") {
  const rows =
    text === "" ? [] : text.split("|").map((row) => row.split(",").map((cell) => (cell === "∅" ? null : cell)));
  return { sql, rows, columns: (rows[0] ?? [""]).map((_, at) => ({ name: "abc".charAt(at), type: "text" })) };
}

test.each([
  ["rows in another order", "x,1|y,2", "y,2|x,1", true],
  ["columns in another order", "x,1|y,2", "1,x|2,y", true],
  ["an extra column", "x|y", "1,x|2,y", true],
  ["repeated rows", "x|y", "x|y|x", true],
  ["another numeric type", "5|0.333333333", "5.00|0.3333333333333333", true],
  ["a date and its midnight", "2024-01-01", "2024-01-01 00:00:00+00", true],
  ["two columns that hold the same values", "1,2,x|2,1,y", "2,1,x|1,2,y", true],
  ["no rows on both sides", "", "", true],
  ["a missing column", "x,1", "x", false],
  ["one column for two", "1,1", "1,2", false],
  ["an extra row", "x", "x|y", false],
  ["an extra row behind an extra column", "x", "x,1|x,2", false],
  ["values in the wrong rows", "x,1|y,2", "x,2|y,1", false],
  ["a rounded figure", "0.3333333", "0.33", false],
  ["large counts that are one apart", "9007199254740993", "9007199254740992", false],
  ["a code without its zeros", "007", "7", false],
  ["NULL and zero", "∅", "0", false],
  ["rows where none are expected", "", "x", false],
])("%s", (_, expected, given, same) => {
  expect(sameResult(result(expected), result(given))).toBe(same);
});

test.each([
  ["SELECT a, b FROM t ORDER BY t.b DESC", "x,2|z,1|y,1", true],
  ["SELECT a, b FROM t ORDER BY 2 DESC", "y,1|z,1|x,2", false],
  ["SELECT a, count(*) FROM t GROUP BY a ORDER BY count(*) DESC", "x,2|y,1|z,1", true],
  ["SELECT a, count(*) FROM t GROUP BY a ORDER BY COUNT( * ) DESC, a", "x,2|z,1|y,1", true],
  ["SELECT a, sum(f(n, ',')) AS b FROM t ORDER BY sum(f(n, ',')) DESC -- it's so", "x,2|z,1|y,1", true],
  ["SELECT a, sum(n) FROM t ORDER BY sum(n) DESC", "y,1|z,1|x,2", false],
  ["SELECT a, sum(n) FROM t ORDER BY sum(hidden) DESC", "x,2|z,1|y,1", false],
  ["SELECT a, b FROM t ORDER BY hidden", "x,2|z,1|y,1", false],
  ["SELECT a, rank() OVER (ORDER BY b), ' order by a' FROM t", "y,1|z,1|x,2", true],
])("where order counts, against %s", (sql, given, same) => {
  expect(sameResult(result("x,2|y,1|z,1", sql), result(given), true)).toBe(same);
});

test("reads questions from lines or a list, and says where one is malformed", () => {
  const lines = '{"id": 7, "db": "shop", "question": "A?", "gold": ["SELECT 1", "SELECT 2"]}\n\n{"question": "B?"}\n';
  expect(readCases("q.jsonl", lines)).toMatchObject([
    { id: "7", source: "shop", gold: ["SELECT 1", "SELECT 2"] },
    { id: "2", gold: [] },
  ]);
  expect(readCases("q.yaml", "- question: A?\n  sql: SELECT 1")).toMatchObject([{ gold: ["SELECT 1"] }]);
  expect(() => readCases("q.jsonl", `${lines}{"question": "C?"`)).toThrow("q.jsonl, line 4: This is not valid JSON");
  expect(() => readCases("q.yaml", "- question: A?\n  query: SELECT 1")).toThrow('line 2: "query" must be named "sql"');
  expect(() => readCases("q.jsonl", '{"question": "A?", "answer": "-- all\\nSELECT 1"}')).toThrow(
    'must be named "sql"',
  );
});

test.each([
  ["q.json", '{"question": "A?"}\r\n{"question": "B?"}'],
  ["q.jsonl", '[{"question": "A?"},\n{"question": "B?"}\n]'],
])("reads %s by what it holds", (file, text) => {
  expect(readCases(file, text)).toMatchObject([{ question: "A?" }, { question: "B?" }]);
});
