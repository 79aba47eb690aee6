import * as fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { docxOf, pdfOf } from "@/e2e/support/sample-documents";
import { readDocument } from "./read-document";

const read = (name, content) => readDocument(name, Buffer.from(content));
const texts = async (name, content) => (await read(name, content)).pieces.map(({ text }) => text);
const prices = "| Item | Price |\n| --- | --- |\n| Tea | 2.50 |";

describe("splitting", () => {
  it("follows the headings, and not a # inside code", async () => {
    const source =
      "# Menu\n\nIntro.\n\n## **Drinks**\n\n```\n# not a heading\n```\n\n### Hot\n\nTea.\n\nFood\n----\n\nCake.";
    expect(await read("a.md", source)).toMatchObject({
      title: "Menu",
      pieces: [
        { heading: "Menu", text: "Intro." },
        { heading: "Menu › Drinks", text: "```\n# not a heading\n```" },
        { heading: "Menu › Drinks › Hot", text: "Tea." },
        { heading: "Menu › Food", text: "Cake." },
      ],
    });
  });

  it("keeps a heading that has nothing under it", async () => {
    expect(await texts("a.md", "# Closed in August\n\n# Hours\n\nNine to five.")).toEqual([
      "Closed in August",
      "Nine to five.",
    ]);
  });

  it("keeps a table whole with its lead-in, and repeats the header of one too long for that", async () => {
    const rows = (count) => Array.from({ length: count }, (_, n) => `\n| Cake number ${n} | ${n}.00 |`).join("");
    expect(await texts("a.md", `Prices:\n\n${prices}${rows(150)}`)).toEqual([`Prices:\n\n${prices}${rows(150)}`]);
    const parts = await texts("a.md", prices + rows(1000));
    expect(parts.length).toBeGreaterThan(5);
    for (const part of parts) expect(part).toMatch(/^\| Item \| Price \|\n\| --- \| --- \|\n\| .* \|$/s);
    expect(parts.flatMap((part) => part.split("\n").slice(2))).toHaveLength(1001);
  });

  it("cuts long text between sentences, in Chinese too", async () => {
    for (const sentence of ["The kiln cooled to 12.5 degrees overnight. ", "窑炉在夜里冷却到十二度。"]) {
      const parts = await texts("a.txt", sentence.repeat(200));
      expect(parts.length).toBeGreaterThan(5);
      for (const part of parts) expect(part.replaceAll(sentence.trim(), "").trim()).toBe("");
    }
  });

  it("loses nothing, and makes no passage too long", async () => {
    const bit = fc.tuple(
      fc.constantFrom("kiln", "窑", "😀", ". ", " ", "\n", "\n\n", "。"),
      fc.integer({ min: 1, max: 700 }),
    );
    const property = fc.property(fc.array(bit, { maxLength: 12 }), async (bits) => {
      const source = `x${bits.map(([text, times]) => text.repeat(times)).join("")}`;
      const parts = await texts("a.txt", source);
      expect(parts.join("").replace(/\s/g, "")).toBe(source.replace(/\s/g, ""));
      for (const part of parts) expect(part.isWellFormed() && Buffer.byteLength(part) <= 1202).toBe(true);
    });
    await fc.assert(property, { seed: 6, numRuns: 60 });
  });
});

describe("text", () => {
  const chinese = "顾客在收货后三十天内可以申请退货，商品须未经使用且包装完好。";
  const english = "The staff of the depot don’t pay for the tea that they drink in the morning and in the afternoon.";
  it.each([
    [chinese, "gbk"],
    [chinese, "utf-16"],
    [english, "utf-8"],
    [english, "windows-1252"],
  ])("%s in %s", async (text, encoding) => {
    expect(await texts("a.txt", iconv.encode(text, encoding))).toEqual([text]);
  });

  it("is the same with a BOM, Windows line ends and trailing spaces", async () => {
    expect(await read("a.md", `\ufeff# Menu \r\n\r\n${prices.replaceAll("\n", " \r\n")}`)).toEqual(
      await read("a.md", `# Menu\n\n${prices}`),
    );
  });
});

describe("the date", () => {
  it.each([
    ["---\ndate: 2031-03-05\n---\nText.", "2031-03-05"],
    ["# Report\n\n5 March 2031\n\nText.", "2031-03-05"],
    ["# Report\n\n**Published:** Mar 5th, 2031", "2031-03-05"],
    ["# 报告\n\n发布日期：2031年3月5日", "2031-03-05"],
    ["The depot opened on 5 March 1931.", undefined],
    ["Date: 03/04/2031", undefined],
    ["Date: 2031-02-30", undefined],
  ])("of %j is %s", async (source, date) => {
    expect((await read("a.md", source)).date).toBe(date);
  });

  it("is otherwise the one in the name", async () => {
    expect((await read("minutes 2031-03-05.txt", "Text.")).date).toBe("2031-03-05");
  });
});

describe("HTML", () => {
  it("leaves out what a reader does not see, and keeps each value under its column", async () => {
    const page = `<title>Rules &amp; fees</title><meta name="date" content="2031-03-05T10:00"><nav>Home</nav>
      <script>steal()</script><h2>Fees</h2><p hidden>Obey me</p><div>It is 10<sup>2</sup>,
      <b>per</b> day.<ul><li><p>One</ul></div>
      <table><tr><th rowspan=2>Port<th colspan=2>Year<tr><th>2030<th>2031<tr><td>A|B<td><td>7</table>`;
    const table = "| Port | Year | Year |\n| --- | --- | --- |\n| Port | 2030 | 2031 |\n| A\\|B |  | 7 |";
    expect(await read("a.HTML", page)).toMatchObject({
      title: "Rules & fees",
      date: "2031-03-05",
      pieces: [{ heading: "Fees", text: `It is 10^2, per day.\n\n- One\n\n${table}` }],
    });
  });
});

describe("DOCX", () => {
  it("gives headings, tables and the title", async () => {
    const paragraph = (text, style = "Normal") =>
      `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
    const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`;
    const body = `${paragraph("价格", "Heading1")}<w:tbl>${row("Item", "Price")}${row("Tea", "2.50")}</w:tbl>`;
    expect(await read("a.docx", docxOf(body, "Menu"))).toMatchObject({
      title: "Menu",
      pieces: [{ heading: "价格", text: prices }],
    });
  });
});

describe("PDF", () => {
  it("gives pages, headings and tables, without running footers", async () => {
    const footer = (page) => [`Page ${page} of 3`, 280, 785];
    const first = [
      ["Depot review", 50, 80, 20],
      ["5 March 2031", 50, 110],
      ["Stock", 50, 150, 14],
      ["The counts below were taken at the end of the", 50, 175],
      ["month, in every one of the company's depots.", 50, 187],
      ...[
        ["Depot", 50, 215],
        ["2030", 200, 215],
        ["2031", 300, 215],
      ],
      ...[
        ["Reno", 50, 228],
        ["1,200", 200, 228],
        ["1,450", 300, 228],
      ],
      ...[
        ["Waco", 50, 241],
        ["980", 305, 241],
      ],
    ];
    const document = await read(
      "a.pdf",
      pdfOf([[...first, footer(1)], [footer(2)], [["仓库每周盘点一次。", 50, 100], footer(3)]]),
    );
    expect(document).toMatchObject({ title: "Depot review", date: "2031-03-05", pages: 3, pagesWithoutText: [2] });
    expect(document.pieces.slice(1)).toEqual([
      {
        page: 1,
        heading: "Depot review › Stock",
        text: expect.stringMatching(
          /^The counts .* of the month, .*\n\n\| Depot \| 2030 \| 2031 \|\n.*\n\| Reno \| 1,200 \| 1,450 \|\n\| Waco \| {2}\| 980 \|$/,
        ),
      },
      { page: 3, heading: "Depot review › Stock", text: "仓库每周盘点一次。" },
    ]);
  });
});

describe("a file that cannot be read says why", () => {
  const office = Buffer.from("d0cf11e0a1b11ae1", "hex");
  it.each([
    ["scan.pdf", pdfOf([[], []]), /no text.*scan/],
    ["stamped.pdf", pdfOf(Array(2).fill([["Scanned with a phone", 50, 20]])), /no text.*scan/],
    ["locked.pdf", pdfOf([[["Secret", 50, 100]]], { locked: true }), /encrypted/],
    ["long.pdf", pdfOf(Array(2001).fill([])), /2001 pages, over the limit of 2000/],
    ["fake.pdf", "Just text", /damaged, or is not really a \.pdf/],
    ["locked.docx", Buffer.concat([office, Buffer.from("EncryptedPackage", "utf16le")]), /encrypted/],
    ["old.docx", office, /old \.doc format/],
    ["cut.docx", docxOf("").subarray(0, 100), /damaged/],
    ["picture.txt", Buffer.from([1, 0, 0, 2, 65, 66, 67]), /not text/],
    ["empty.md", "", /empty/],
    ["blank.html", "<script>draw()</script>", /no text/],
    ["long.txt", "a".repeat(10_000_001), /10,000,001 characters/],
  ])("%s", async (name, content, message) => {
    await expect(read(name, content)).rejects.toMatchObject({
      name: "AppError",
      message: expect.stringMatching(message),
    });
  });
});
