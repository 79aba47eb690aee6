import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { afterAll, describe, expect, test } from "vitest";
import type { Choices } from "../data-file";
import { readFile } from "./read-file";

const folder = mkdtempSync(join(tmpdir(), "askwarden-read-"));
let files = 0;
afterAll(() => rmSync(folder, { recursive: true }));

function save(content: string | Uint8Array): string {
  const path = join(folder, String(++files));
  writeFileSync(path, content);
  return path;
}

async function read(content: string | Uint8Array, choices: Choices = {}) {
  const [table] = await readFile(save(content), choices);
  if (!table) throw new Error("no table");
  return { ...table, names: table.columns.map(({ name }) => name), types: table.columns.map(({ type }) => type) };
}

/** The second column of a file that holds these values. */
async function column(values: string[], header = "value", delimiter = ",") {
  const table = await read(stringify([["name", header], ...values.map((value) => ["x", value])], { delimiter }));
  return { ...table.columns[1], values: table.rows.map((row) => row[1]) };
}

describe("a file as people save it is the same table as a clean one", () => {
  const clean = "locker,town,rent,paid\n00731,Malmö,1234.50,2026-03-14\n00045,Zürich,-20.25,2026-04-02\n";
  const [header, ...data] = clean.split("\n");
  test.each(
    Object.entries({
      clean,
      "mixed line ends": clean.replace("\n", "\r\n").replace("2026-03-14\n", '"2026-03-14"\r\n'),
      "old Mac line ends": clean.replaceAll("\n", "\r"),
      "UTF-16 with tabs": iconv.encode(`\ufeff${clean.replaceAll(",", "\t")}`, "utf-16be"),
      "Windows-1252": iconv.encode(clean, "windows-1252"),
      "separate accents": clean.normalize("NFD"),
      German: "Bericht, März\nLocker;Town;Rent;Paid\n00731;Malmö;1.234,50 €;14.03.2026\n00045;Zürich;-20,25 €;2.4.2026",
      American: `${header}\n00731,Malmö,"$1,234.50",3/14/26\n="00045",Zürich,($20.25),4/2/26`,
      Chinese: `${header}\n00731,Malmö,１２３４．５０,2026年3月14日\n00045,Zürich,−20.25,2026/4/2\n合计,,1214.25,\n注：未经审计`,
      spaced:
        'locker, town, rent, paid\n00731, "Malmö", "1 234.50", 14 Mar 2026\n00045, Zürich, 20.25-, "April 2, 2026"',
      "title and gaps": `Rents,,,\nExported,2026-05-01,,\n,,,\n${header}\n\n${data.join("\n,,,\n")}\nSource: the office`,
      "empty margins": clean.replace(/^(.+)$/gm, ",$1,"),
      "units below the header": [header, ",,EUR,", ...data].join("\n"),
      "the header on each page": [header, data[0], header, data[1]].join("\n"),
      "a separator line": `sep=|\n${clean.replaceAll(",", "|")}`,
    }),
  )("%s", async (_, content) => {
    expect(await read(content)).toMatchObject({
      names: ["locker", "town", "rent", "paid"],
      types: ["text", "text", "numeric", "date"],
      rows: [
        ["00731", "Malmö", "1234.50", "2026-03-14"],
        ["00045", "Zürich", "-20.25", "2026-04-02"],
      ],
    });
  });

  test.each(["gbk", "utf-8", "utf-16le"])("Chinese in %s", async (encoding) => {
    const bytes = iconv.encode("城镇,人数\n青石,12", encoding, { addBOM: true });
    expect(await read(bytes)).toMatchObject({ names: ["城镇", "人数"], rows: [["青石", "12"]] });
  });

  test("a code keeps its zeros beside a number", async () => {
    expect(await read("locker,qty\n00731,4")).toMatchObject({ types: ["text", "bigint"], rows: [["00731", "4"]] });
  });

  test("any text survives", async () => {
    const text = fc.string({ unit: fc.constantFrom(..."ab,;\t\"'\n\\ 青é|") }).map((middle) => `x${middle}y`);
    const property = fc.property(fc.array(text, { minLength: 1, maxLength: 6 }), async (values) => {
      expect((await column(values)).values).toEqual(values);
    });
    await fc.assert(property, { seed: 6, numRuns: 60 });
  });
});

describe("values", () => {
  test.each([
    [["12345678901234567890123", "9007199254740993"], "numeric"],
    [["1.234", "2.500"], "numeric"],
    [["+4917012345678", "+4917012345679"], "text"],
    [["12E3", "45E1"], "text"],
    [["1.2.10", "1.3.11"], "text"],
    [["$5", "€5"], "text"],
    [["1.2万", "8000"], "text"],
    [["50%", "0.5"], "text"],
    [["1,5", "2.5"], "text"],
    [["14/03/2026", "03/14/2026"], "text"],
    [["2026-02-28", "2026-02-30"], "text"],
    [["2026-03-14T10:00:00Z", "2026-03-14T10:00:00"], "text"],
    [["NA", "DE"], "text"],
  ])("%j stay as written, as %s", async (values, type) => {
    expect(await column(values)).toMatchObject({ values, type });
  });

  test.each([
    [["1,234", "12,000"], { values: ["1234", "12000"], type: "bigint" }],
    [["12.5%", "0"], { values: ["12.5", "0"], writtenUnit: "%" }],
    [["$  1,200.00", "$ -  ", "$  (2.50)"], { values: ["1200.00", "0", "-2.50"], writtenUnit: "$" }],
    [["1.234,50 €", "-   €"], { values: ["1234.50", "0"], type: "numeric" }],
    [["2024年3月6日 星期三", "2024/3/7（周四）"], { values: ["2024-03-06", "2024-03-07"], type: "date" }],
    [["1.5E+3", "2e-2"], { values: ["1500", "0.02"] }],
    [["n/a", "3", "#DIV/0!"], { values: [null, "3", null], type: "bigint", emptied: 2 }],
    [["3/14/2026 12:05 AM", "4/2/2026"], { values: ["2026-03-14 00:05:00", "2026-04-02"], type: "timestamp" }],
    [["2024年3月5日 下午3:04"], { values: ["2024-03-05 15:04:00"] }],
    [["2026-03-14T10:00:00+08:00"], { type: "timestamptz" }],
    [["1", "about 2", "3"], { type: "text", stray: { row: 3, text: "about 2" } }],
  ])("%j", async (values, wanted) => {
    expect(await column(values)).toMatchObject(wanted);
  });

  test.each([
    [["03/04/2026", "05/06/2026"], "value", ",", ["day-first", "month-first"]],
    [["1.234", "12"], "value", ";", ["decimal-point", "decimal-comma"]],
    [["1,234", "12"], "value", "\t", ["decimal-point", "decimal-comma"]],
    [["46095", "46114"], "Order date", ",", ["serial", "decimal-point"]],
  ])("%j raise a question", async (values, header, delimiter, formats) => {
    expect((await column(values, header, delimiter)).question).toEqual({ row: 2, text: values[0], formats });
  });

  test("another column settles a doubt", async () => {
    const { rows, columns } = await read("a;b;c;d\n14/03/2026;03/04/2026;1,5;1.234");
    expect(rows).toEqual([["2026-03-14", "2026-04-03", "1.5", "1234"]]);
    expect(columns.filter(({ question }) => question)).toEqual([]);
  });

  test("a chosen type is held against every value", async () => {
    const choices: Choices = { tables: { "": { columns: { n: { type: "bigint" } } } } };
    expect((await read("n\n007\n8.0", choices)).rows).toEqual([["007"], ["8"]]);
    await expect(read("n\n7\n8.5", choices)).rejects.toThrow('Column "n" cannot be bigint: row 3 has "8.5"');
  });

  test("a late value changes how the early ones are written", async () => {
    let lines = "";
    const sink = { start: () => (lines = ""), write: (more: Buffer) => (lines += more) };
    await readFile(save(`code,day\n${"1,03/04/2026\n".repeat(3000)}007,03/14/2026`), {}, () => sink);
    expect(lines).toBe(`${"1\t2026-03-04\n".repeat(3000)}007\t2026-03-14\n`);
  });
});

describe("headers", () => {
  test.each([
    ["a,a,,A,xmin\nx,1,2,3,4", ["a", "a_2", "column_3", "a_3", "xmin_2"], 1],
    [",name\n0,Ann\n1,Bo", ["column_1", "name"], 2],
    ["name,,city\nAnn,x,Oslo\nBo,y,Lund", ["name", "column_2", "city"], 2],
    ["Staff list\nname,city\nAnn,Oslo", ["name", "city"], 1],
    ["Sales\nregion,2024,2025\nNorth,5,6", ["region", "2024", "2025"], 1],
    ["region,1,2,3\nNorth,5,6,9\nSouth,1,1,1", ["region", "1", "2", "3"], 2],
    [
      "name,Paper,,Ink,\n,cost,count,cost,count\nAnn,1,5,3,4",
      ["name", "paper_cost", "paper_count", "ink_cost", "ink_count"],
      1,
    ],
    ["Exported: Jan 5, 2026\nBy,me\n\nname,qty\nAnn,1\nBo,2", ["name", "qty"], 2],
    ["name,qty\nAnn,1\nTotal,1\nAverage,1\n制表人：甲,审核：乙", ["name", "qty"], 1],
    ["name,qty\nAnn,1\n\nBo,", ["name", "qty"], 2],
    ["Ann,12\nBo,15", ["column_1", "column_2"], 2],
    ["amount\n12,5\n3,25", ["amount"], 2],
    ["name,qty\n", ["name", "qty"], 0],
  ])("%j", async (content, names, rowCount) => {
    expect(await read(content)).toMatchObject({ names, rowCount });
  });
});

describe("totals", () => {
  test.each([
    ["area,shop,n\nN,a,1\nN,b,2\nN,小计,3\nS,c,4\nS,d,5\nS小计,,9\n合 计,,12", [4, 7, 8]],
    ["shop,n\na,1\nb,2\nNorth Total,3\nc,4\nd,5\nSouth Total,9\nTotal,12", [4, 7, 8]],
    ["id,name,n\n1,a,5\n2,b,6\nTotal (2 rows),,11", [4]],
    ["shop,n\na,1\nb,2\n合\u3000计,3\n本年累计,40", [4, 5]],
    ["area,n\nNorth,1\nNorth Total,1\nSouth,4\nSouth,5\nSouth Total,9\n西,2\n西 汇总,2", [3, 6, 8]],
    ["shop,n\na,1\nb,2\nTotal,#N/A", [4]],
    ["shop,n\nTotal,3\na,1\nb,2", [2]],
    ["day,n\n2026-03-14,1\n2026-03-15,2\nTotal,99", [4]],
    ["shop;n\na;100,1\nb;200,2\nTOTAL:;300,4", [4]],
    ["shop,n\na,1\nb,2\n,3", [4]],
    ["firm,n\nShell,5\nTotal,7\nBP,4", []],
    ["firm,n\nShell,5\nTotal Wine,5\nBP,4", []],
  ])("%j", async (content, rows) => {
    expect((await read(content)).leftOut).toMatchObject(rows.map((row) => ({ row, reason: "total" })));
  });

  test("a doubtful one is pointed out, and all can be kept", async () => {
    expect((await read("firm,n\nShell,5\nTotal,7\nBP,4")).doubts).toMatchObject([{ row: 3, reason: "total" }]);
    expect((await read("a,n\nx,1\n合计,1", { tables: { "": { keepTotals: true } } })).rowCount).toBe(2);
  });
});

test.each([
  ["name,n\nAnn,1\nLee, Bo,2\nCy,3", "Row 3 has 3 fields, but the header has 2"],
  ['name,n\nAnn,1\n"Bo,2\nCy,3', "Row 3 has a quote that is not closed"],
  ["\n\n", "empty"],
  ["<!DOCTYPE html><p>Sign in</p>", "web page"],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), "password"],
  [zipSync({ "a.txt": strToU8("a") }), "not an XLSX"],
  [Buffer.from(`a,b\n${"x,1\n".repeat(300_000)}\xe9,2\n`, "latin1"), "not all text in utf-8"],
])("what cannot be read is refused: %#", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test.each([
  ["00000", "00731", "00045"],
  ["000\\-00\\-0000", "000-00-0731", "000-00-0045"],
])("a workbook gives each sheet, with values as the sheet means them: %s", async (pattern, ...codes) => {
  const text = (at: string, value: string) => `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const number = (at: string, value: string, style = 0) => `<c r="${at}" s="${style}"><f>A1</f><v>${value}</v></c>`;
  const row = (n: number, first: string, ...values: string[]) =>
    `<row r="${n}">${first}${values.map((value, place) => number(`${"CDEFG"[place]}${n}`, value, place)).join("")}</row>`;
  const names = ["area", "sum", "day", "code", "share", "at"].map((name, place) => text(`${"BCDEFG"[place]}2`, name));
  const link = (id: string, target: string) => `<Relationship Id="${id}" Type="x/${id}" Target="${target}"/>`;
  const parts = {
    "xl/workbook.xml": `<workbook><workbookPr date1904="1"/><sheet name="About" r:id="a"/><sheet name="Empty" r:id="e"/>
      <sheet name="R&amp;D" r:id="d"/></workbook>`,
    "xl/_rels/workbook.xml.rels": [link("a", "a.xml"), link("e", "e.xml"), link("d", "/xl/d.xml")]
      .concat(link("styles", "styles.xml"), link("sharedStrings", "strings.xml"))
      .join(""),
    "xl/strings.xml": "<sst><si><r><t>No</t></r><r><t>rth</t></r><rPh><t>x</t></rPh></si></sst>",
    "xl/styles.xml": `<s><numFmts><numFmt numFmtId="164" formatCode="${pattern}"/></numFmts>
      <cellXfs>${[0, 31, 164, 10, 21].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></s>`,
    "xl/a.xml": `<row r="1">${text("A1", "Made up")}</row>`,
    "xl/d.xml": `<row r="2">${names.join("")}</row>
      ${row(3, '<c r="B3" t="s"><v>0</v></c>', "0.30000000000000004", "44633", "731", "0.125", "0.5")}
      ${row(4, "", "1.234", "44634", "45", "7.0000000000000007E-2", "0.25")}<mergeCell ref="B3:B4"/>`,
  };
  const workbook = zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
  const tables = await readFile(save(workbook), {});
  expect(tables.map(({ sheet }) => sheet)).toEqual(["R&D", "About"]);
  expect(tables[0]?.rows).toEqual([
    ["North", "0.3", "2026-03-14", codes[0], "12.5", "12:00:00"],
    ["North", "1.234", "2026-03-15", codes[1], "7", "06:00:00"],
  ]);
});
