import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { toCsv } from "./to-csv";
import { toXlsx } from "./to-xlsx";

const oneCell = (type, cell, name = "a") => ({ columns: [{ name, type }], rows: [[cell]] });
const csvOf = (type, cell) => toCsv(oneCell(type, cell)).toString().slice("\ufeffa\r\n".length, -2);

/** What the sheet's one data cell holds: `["text", …]` or `["number", …]`. */
async function xlsxOf(type, cell) {
  const files = unzipSync(await toXlsx(oneCell(type, cell)));
  const sheet = strFromU8(files["xl/worksheets/sheet1.xml"]);
  expect(sheet).not.toContain("<f>");
  const [, attributes, value] = sheet.match(/<c r="A2"([^>]*)><v>(.*?)<\/v>/);
  const strings = [...strFromU8(files["xl/sharedStrings.xml"]).matchAll(/<t[^>]*>(.*?)<\/t>/gs)];
  return attributes.includes('t="s"') ? ["text", strings[value][1]] : ["number", value];
}

test("a CSV file starts with the mark that makes Excel read Chinese", () => {
  expect(toCsv(oneCell("text", "青石", "城镇"))).toEqual(Buffer.from("\ufeff城镇\r\n青石\r\n"));
});

test.each([
  ["int8", "9007199254740993", "9007199254740993"],
  ["numeric", "-12345678901234567.89", "-12345678901234567.89"],
  ["text", null, ""],
  ["text", "", '""'],
  ["text", 'say "hi",\nok', '"say ""hi"",\nok"'],
  ["text", "=1+1", "'=1+1"],
  ["text", " @SUM(A1)", "' @SUM(A1)"],
  ["text", "-2+3", "'-2+3"],
  ["numeric", "=masked", "'=masked"],
  ["text", "a;=1+1", `"a;'=1+1"`],
])("in CSV the %s %j is written %j", (type, cell, written) => {
  expect(csvOf(type, cell)).toBe(written);
});

test.each([
  [undefined, '-1234.50,1.5,"a,=1","b;\'=1"'],
  ["zh-CN", '-1234.50,1.5,"a,=1","b;\'=1"'],
  ["es-MX", '-1234.50,1.5,"a,=1","b;\'=1"'],
  ["de-DE", '-1234,50;1.5;a,\'=1;"b;=1"'],
  ["pt-BR", '-1234,50;1.5;a,\'=1;"b;=1"'],
  ["de-CH", '-1234.50;1.5;a,\'=1;"b;=1"'],
])("CSV for the Excel of %s is %s", (locale, line) => {
  const columns = ["numeric", "text", "text", "text"].map((type) => ({ name: "a", type }));
  const file = toCsv({ columns, rows: [["-1234.50", "1.5", "a,=1", "b;=1"]] }, locale);
  expect(file.toString().split("\r\n")[1]).toBe(line);
});

test("a column's name is no formula either", () => {
  expect(toCsv(oneCell("text", "a", "=1+1")).toString()).toContain("'=1+1");
});

test.each([
  ["numeric", "730.50", ["number", "730.5"]],
  ["int8", "-999999999999999", ["number", "-999999999999999"]],
  ["numeric", "146.1000000000000000", ["number", "146.1"]],
  ["int8", "9007199254740993", ["text", "9007199254740993"]],
  ["numeric", "12345678901234567.89", ["text", "12345678901234567.89"]],
  ["text", "00731", ["text", "00731"]],
  ["date", "2031-05-01", ["number", "47969"]],
  ["timestamp", "2031-05-01 03:00:00", ["number", "47969.125"]],
  ["timestamptz", "2031-05-01 03:00:00+08", ["text", "2031-05-01 03:00:00+08"]],
  ["date", "1899-12-31", ["text", "1899-12-31"]],
  ["date", "2031-02-31", ["text", "2031-02-31"]],
  ["text", "=1+1", ["text", "=1+1"]],
  ["text", "青石\u000b_x0041_", ["text", "青石_x000B__x005F_x0041_"]],
  ["text", "_x005F_ a\r\n\ufffd", ["text", "_x005F_x005F_ a_x000D_\n_xFFFD_"]],
])("in a workbook the %s %j is %j", async (type, cell, held) => {
  expect(await xlsxOf(type, cell)).toEqual(held);
});

test("a value too long for a cell is refused, not cut", async () => {
  await expect(toXlsx(oneCell("text", "x".repeat(32_768)))).rejects.toThrow("longer than an Excel cell");
});
