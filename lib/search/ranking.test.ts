import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { config } from "@/lib/config";
import { rankTables } from "./rank-tables";
import { rankTexts } from "./rank-texts";
import { bestSlots } from "./scores";
import { countUse } from "./table-use";
import { termsOf } from "./terms";

config().embeddings = "none";

describe("termsOf", () => {
  it.each([
    ["order_lines", "Order line"],
    ["KilnBatchID", "kiln batches id"],
    ["HTTPServers", "http server"],
    ["SKUs", "sku"],
    ["categories of people", "category person"],
    ["Cafés", "cafe"],
    ["ＡＢＣ１２", "abc 12"],
    ["1,200.50", "1200.50"],
  ])("reads %s like %s", (one, other) => {
    expect(termsOf(one)).toEqual(termsOf(other));
    expect(termsOf(one)).not.toEqual([]);
  });

  it("pairs Chinese characters, and not across the words that only ask", () => {
    expect(termsOf("2031年茶园的退货率是多少？")).toEqual(["2031", "年茶", "茶园", "退货", "货率"]);
  });

  it("finds nothing in words that only ask", () => {
    expect(termsOf("Please tell me, how many are there? 一共有多少？")).toEqual([]);
  });
});

describe("rankTexts", () => {
  const skills = ["Say what the ferry fares are in 2031", "Salaries of the ferry staff", "茶园的产量"];
  const rank = async (query) => (await rankTexts(query, skills, String, { limit: 5 })).map(({ item }) => item);

  it("gives what is related, best first", async () => {
    expect(await rank("ferries: the mean salary")).toEqual([skills[1], skills[0]]);
    expect(await rank("今年产量多少")).toEqual([skills[2]]);
  });

  it.each(["Say hello.", "What are the cheeses of 2031?", "我的是什么", ""])("gives nothing for %j", async (query) => {
    expect(await rank(query)).toEqual([]);
  });
});

describe("rankTables", () => {
  function grantOf(definitions, source = "main") {
    const tables = Object.entries(definitions).map(([name, { columns = [], joins = [], hidden = [], ...rest }]) => {
      const foreignKeys = joins.map((target) => ({ columns: [], table: `s.${target}`, references: [] }));
      const having = (names) => ({ schema: "s", name, foreignKeys, columns: names.map((name) => ({ name })), ...rest });
      return [
        `s.${name}`,
        { table: having(columns), stored: having([...columns, ...hidden]), hidesColumns: hidden.length > 0 },
      ];
    });
    return { source, hash: randomUUID(), tables: new Map(tables) };
  }
  const top = async (query, grant, limit, notes) =>
    (await rankTables(query, [grant], { limit, notes })).map(({ table }) => table.slice(2));
  const filler = Object.fromEntries(
    Array.from({ length: 1000 }, (_, n) => [`t${n}`, { columns: ["id", "mean_value", "name"] }]),
  );

  it("finds a table among a thousand by its name, comment, columns or a note", async () => {
    const grant = grantOf({ ...filler, ferry_fares: {}, x1: { comment: "茶园产量" }, x2: { columns: ["unitprice"] } });
    expect(await top("the mean ferry fare", grant, 1)).toEqual(["ferry_fares"]);
    expect(await top("各茶园的产量", grant, 1)).toEqual(["x1"]);
    expect(await top("the highest unit prices", grant, 1)).toEqual(["x2"]);
    expect(
      await top("depots in upper valley", grant, 1, [{ source: "main", table: "s.t700", text: "Upper Valley" }]),
    ).toEqual(["t700"]);
    expect(await top("Say hello.", grant, 10)).toEqual([]);
  });

  it("adds the tables that the joins need, declared or not", async () => {
    const rivals = Object.fromEntries(
      ["a", "b", "c", "d"].map((name) => [
        name,
        { columns: ["author", "prize"].slice(name < "c" ? 0 : 1, name < "c" ? 1 : 2) },
      ]),
    );
    const declared = { authors: {}, prizes: {}, writes: { joins: ["authors", "books"] }, books: { joins: ["prizes"] } };
    const found = await top("Which authors won prizes?", grantOf({ ...filler, ...rivals, ...declared }), 4);
    expect(found.sort()).toEqual(["authors", "books", "prizes", "writes"]);
    const named = {
      dim_customer: { columns: ["segment"] },
      products: { columns: ["colour"] },
      fact_sales: { columns: ["customer_key", "productId"] },
    };
    expect(await top("segments by colour", grantOf({ ...filler, ...named }), 3)).toContain("fact_sales");
  });

  it("lets use break a tie, and no more", async () => {
    const grant = grantOf({ loans_old: {}, loans_new: {}, fees: { columns: ["loan"] } }, "bank");
    expect(await top("loans", grant, 1)).toEqual(["loans_old"]);
    for (let n = 0; n < 1000; n += 1) countUse("bank", n < 20 ? ["s.loans_new"] : ["s.fees"]);
    expect(await top("loans", grant, 3)).toEqual(["loans_new", "loans_old", "fees"]);
  });

  it("never lists a partition", async () => {
    expect(await top("events", grantOf({ events_1: { isPartition: true }, events: {} }), 5)).toEqual(["events"]);
  });

  it("is not swayed by a hidden column, or by a closed table's notes and use", async () => {
    const rank = (grant, notes) => rankTables("staff salary", [grant], { limit: 5, notes });
    const plain = await rank(grantOf({ staff: { columns: ["name"] }, bands: { columns: ["salary"] } }, "hr"));
    const grant = grantOf({ staff: { columns: ["name"], hidden: ["salary"] }, bands: { columns: ["salary"] } }, "hr");
    const { stored } = grant.tables.get("s.staff");
    await rank({ source: "hr", hash: "admin", tables: new Map([["s.staff", { table: stored, stored }]]) });
    countUse("hr", ["s.payroll"]);
    expect(await rank(grant, [{ source: "hr", table: "s.payroll", text: "salary" }])).toEqual(plain);
  });
});

it("bestSlots agrees with sorting everything", async () => {
  const lists = fc.array(fc.integer({ min: -2, max: 20 }), { maxLength: 300, size: "max" });
  const property = fc.property(lists, fc.integer({ min: 1, max: 12 }), (scores, limit) => {
    const sorted = [...scores.keys()].filter((slot) => scores[slot] > 0).sort((a, b) => scores[b] - scores[a]);
    expect(bestSlots(Float32Array.from(scores), limit)).toEqual(sorted.slice(0, limit));
  });
  await fc.assert(property, { seed: 6 });
});
