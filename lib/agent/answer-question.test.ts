import { beforeAll, describe, expect, test, vi } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { fenced, runSql } from "@/e2e/support/scripted-model";
import { analystTables, canary, withShop } from "@/e2e/support/shop";
import { type Actor, systemActor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { estimateTokens } from "@/lib/models/tokens";
import { saveSource, updateSource } from "@/lib/sources/registry";
import { basisHolds } from "./basis";
import type { Outcome } from "./turn";

const tables = `
  CREATE TABLE seeds AS SELECT n FROM generate_series(1, 500) n;
  CREATE TABLE essays AS SELECT repeat('word ', 10000) AS body FROM generate_series(1, 200);
  CREATE TABLE "KilnBatch" ("batchId" int); INSERT INTO "KilnBatch" VALUES (77);
  CREATE TABLE parcels (extra jsonb); INSERT INTO parcels VALUES ('{"fragile": true}'), ('{"fragile": false}');
  CREATE TABLE depots (zone text, state int); INSERT INTO depots VALUES ('Upper Valley', 2), ('Harbour', 1);
  COMMENT ON COLUMN depots.state IS '1 open, 2 shut';
  CREATE TABLE exams (year int, candidates int); INSERT INTO exams VALUES (2016, 940);
  COMMENT ON COLUMN exams.candidates IS '考生人数，单位：万人';
  CREATE TABLE sales (sold_on date, amount int); INSERT INTO sales VALUES ('2024-03-05', 40), ('2031-03-05', 55);`;
const extra = ["seeds", "essays", "KilnBatch", "parcels", "depots", "exams", "sales"].map((name) => [
  `public.${name}`,
  {},
]);

describeWith("postgres", "a question", () => {
  const shop = withShop(tables);
  const { ask, prompts } = shop;
  const count = "SELECT count(*) FROM products";
  const rowsOf = (outcome: Outcome) => outcome.results.map(({ rows }) => rows.flat().join());
  const depotColumns =
    "**depots** (source shop) has 2 columns:\n\n- **zone** (text)\n- **state** (integer): 1 open, 2 shut";
  let asker: Actor;

  beforeAll(async () => {
    await shop.teach(
      "revenue",
      "Order revenue and totals by status.",
      "Totals are in dollars.",
      `source: shop
tables: { public.orders: { columns: { total: { unit: USD } } }, public.salaries: { description: CANARY_NOTE } }
rules: [{ table: public.orders, mustFilterOn: status, because: Refunds are not revenue }]
queries:
  - { questions: ["What is the paid revenue?"], sql: "SELECT sum(total) AS revenue FROM orders WHERE status = 'paid'" }
  - { questions: ["How many orders were refunded?"], sql: "SELECT count(*) FROM orders WHERE status = 'refunded'" }`,
    );
    await shop.teach("payroll", "What employees earn.", "CANARY_SKILL", "source: shop");
    asker = await shop.member({ ...analystTables, ...Object.fromEntries(extra) }, { maxRows: 20, skills: ["revenue"] });
  });

  describe("costs", () => {
    test("no model call when it is verified", async () => {
      const outcome = await ask(asker, "what is the paid revenue", ["Unused."]);
      expect(outcome).toMatchObject({ status: "answered", usage: { modelCalls: 0 }, sources: ["shop"] });
      expect(outcome.text).toBe("Revenue: **490.00** USD.\n\nThis covers only the rows that you may see.");
      expect(outcome.followUps).toEqual(["How many orders were refunded?"]);
    });

    test("two when it is reworded, with the skill and its version on record", async () => {
      const sql = "SELECT sum(total) FROM orders WHERE status = 'paid'";
      const outcome = await ask(asker, "Revenue from paid orders?", [runSql(sql), "It is $490."], {
        runId: "reworded",
      });
      expect(outcome).toMatchObject({ usage: { modelCalls: 2 }, skills: [{ name: "revenue", version: 1 }] });
      const events = (await shop.events({ runId: "reworded" })).filter(
        ({ purpose }) => purpose !== "values" && purpose !== "probe",
      );
      expect(events.map(({ kind }) => kind)).toEqual(["skill", "model", "query", "model"]);
      expect(shop.model.requests[0].text).toContain("Totals are in dollars.");
    });

    test("nothing without a model, and says so", async () => {
      const { model } = config();
      config().model = "none";
      const outcome = await ask(asker, "How many products are there?", []);
      config().model = model;
      expect(outcome).toMatchObject({
        status: "failed",
        needsModel: true,
        text: expect.stringMatching(/needs a model/),
      });
    });
  });

  describe("about the schema", () => {
    test.each([
      ["List the columns of depots with their comments", depotColumns],
      ["Describe the depot table.", depotColumns],
      ["What fields does `public.depots` have?", depotColumns],
      ["depots表有哪些列？", "**depots**（数据源 shop）有 2 列："],
      ["列出订单表的字段和注释", "**orders**（数据源 shop）"],
      ["What tables are there?", "The source **shop** has 12 tables:"],
      ["数据库里有哪些表？", "数据源 **shop** 有 12 张表："],
      ["List the columns of the salaries table", 'There is no table named "salaries".'],
      ["List the columns of the unicorns table", 'There is no table named "unicorns".'],
    ])("is answered from the catalog: %s", async (question, text) => {
      const outcome = await ask(asker, question, ["Unused."]);
      expect(outcome).toMatchObject({ text: expect.stringContaining(text), usage: { modelCalls: 0 } });
    });

    test("shows only what the role may see, and is withheld with it", async () => {
      expect((await ask(asker, "What tables are there?", [])).text).not.toContain("salaries");
      const { text, basis } = await ask(asker, "What columns does customers have?", []);
      expect(text).toMatch(/email\*\* \(text, masked\)/);
      expect(text).not.toContain("ssn");
      const narrower = await shop.member({ "public.customers": { hiddenColumns: ["ssn", "region"] } });
      expect([(await basisHolds(asker))(basis), (await basisHolds(narrower))(basis)]).toEqual([true, false]);
    });

    test.each([
      "Show the name column of products",
      "Show the products table",
      "How many tables did we sell?",
      "Show a table of orders with columns for region and total",
      "How many products are in the table?",
      "列出所有订单",
      "显示订单列表",
      "哪些商品表现最好？",
    ])("is not: %s", async (question) => {
      expect(rowsOf(await ask(asker, question, [runSql(count), "There are 6."]))).toEqual(["6"]);
    });
  });

  describe("in Chinese", () => {
    test.each([
      [runSql("SELECT colour FROM products"), "没有名为“colour”的列。"],
      [runSql("SELECT pg_sleep(1) FROM products"), "函数 pg_sleep"],
      [{ tool: "show_tabels", input: {} }, "模型发出的调用无效。"],
      [{ status: 401 }, "不接受所配置的密钥"],
    ])("fails in Chinese: %j", async (reply, reason) => {
      const { text } = await ask(asker, "商品有哪些颜色？", [reply]);
      expect(text).toContain(reason);
      expect(text).not.toMatch(/[a-z]+ [a-z]+/i);
    });
  });

  describe("shows the model", () => {
    test("nothing that the role may not see, whichever tool it calls", async () => {
      const calls = [
        { tool: "list_tables", input: {} },
        { tool: "search_tables", input: { query: "salaries employee pay" } },
        { tool: "describe_table", input: { table: "customers" } },
        { tool: "find_values", input: { table: "orders", column: "note" } },
        { tool: "find_values", input: { table: "customers", column: "email" } },
        { tool: "load_skill", input: { name: "payroll" } },
      ];
      await ask(asker, "Revenue, notes and what people earn?", [calls, "I cannot tell."]);
      const replies = shop.model.requests[1].messages.filter(({ role }) => role !== "assistant");
      expect(JSON.stringify(replies)).toContain("guest -- checkout");
      expect(JSON.stringify(replies)).not.toMatch(/canary|98765|ssn|salaries|What employees earn/i);
    });

    test("quoted names, comments, JSON keys and stored spellings", async () => {
      await ask(asker, "How many shut depots are in upper valey, by kiln batch and parcel?", ["I cannot tell."]);
      const opening = shop.model.requests[0].messages[1].content;
      expect(opening).toContain('CREATE TABLE "KilnBatch" (\n  "batchId" integer');
      expect(opening).toContain("1 open, 2 shut");
      expect(opening).toContain("keys 'fragile'");
      expect(opening).toContain("depots.zone = 'Upper Valley'");
    });

    test("a bounded preview of a large result", async () => {
      await ask(asker, "Show the essays.", [runSql("SELECT body FROM essays"), "Here."]);
      const preview = shop.model.requests[1].messages.at(-1).content;
      expect(preview.length).toBeLessThan(3500);
      expect(preview).toMatch(/Cut/);
    });

    test("the earlier query in a follow-up", async () => {
      const question = "Which products are tools?";
      const outcome = await ask(asker, question, [
        runSql("SELECT name FROM products WHERE category = 'tools'"),
        "Anvil and Bolt.",
      ]);
      await ask(asker, "At what prices?", ["I cannot tell."], { history: [{ question, outcome }] });
      expect(prompts()).toContain("category = 'tools'");
    });

    test("the table that it needs among a thousand, within the budget", async () => {
      const columns = Array.from({ length: 30 }, (_, n) => `c${n} int`).join();
      const many = Array.from({ length: 999 }, (_, n) => `CREATE TABLE t${n} (${columns});`).join("");
      const url = await shop.world.postgres.create("wide", `${many} CREATE TABLE ferry_fares (fare numeric)`);
      await saveSource("wide", { url }, systemActor);
      const actor = await shop.member({}, { sources: { wide: { tables: { "public.*": { rowFilter: "true" } } } } });
      await ask(actor, "What is the mean ferry fare?", ["I cannot tell."]);
      expect(prompts()).toContain("CREATE TABLE ferry_fares");
      expect(estimateTokens(prompts())).toBeLessThan(5000);
    });

    test("a coded column's meaning and a value's spelling, from which the count comes", async () => {
      const [wrong, right] = ["upper valley", "Upper Valley"].map((zone) =>
        runSql(`SELECT count(*) FROM depots WHERE zone = '${zone}' AND state = 2`),
      );
      expect(rowsOf(await ask(asker, "shut depots in upper valley", [wrong, right, "There is 1."]))).toEqual(["1"]);
    });

    test("a shorter prompt after the server has cut one", async () => {
      const overflow = { status: 400, error: "This model's maximum context length is 2500 tokens." };
      const { modelUrl } = config();
      config().modelUrl = `${modelUrl}/small`;
      const outcome = await ask(asker, "How many products are there?", [overflow, runSql(count), "There are 6."]);
      config().modelUrl = modelUrl;
      expect(outcome.text).toBe("There are 6.");
      expect(shop.model.requests[1].text.length).toBeLessThan(shop.model.requests[0].text.length);
    });

    test("no value of a source that keeps them local, if it is remote", async () => {
      await updateSource("shop", { keepValuesLocal: true }, systemActor);
      const spelt = runSql("SELECT count(*) FROM products WHERE name = 'Anvil' AND category = 'tools'");
      const local = { question: "How many heavy tools?", outcome: await ask(asker, "How many?", [spelt, "1."]) };
      config().model = "scripted-cloud";
      const question = "Which is the dearest product?";
      const replies = [
        "SELECT name::int FROM products",
        "SELECT id FROM products WHERE name = 'Anvl'",
        "SELECT name FROM products WHERE price > 100",
      ];
      const outcome = await ask(
        asker,
        question,
        replies.map((sql) => runSql(sql)),
      );
      let sent = prompts();
      await ask(asker, "And the cheapest?", ["I cannot tell."], { history: [local, { question, outcome }] });
      sent += prompts();
      expect(sent).toMatch(/name = \? AND category = 'tools'.*price > 100/);
      config().model = "scripted";
      await updateSource("shop", { keepValuesLocal: false }, systemActor);
      expect(outcome.text).toBe("Name: **Easel**.");
      expect(sent).not.toMatch(/Anvil|Easel|Ada Park|refunded'[^\\]|Upper Valley/);
    });
  });

  describe("reads a reply", () => {
    test.each([
      ["in a fence", fenced(count)],
      ["bare", count],
      ["with a label", runSql(`SQLQuery: ${count}`)],
      ["with a fence in the argument", runSql(fenced(count))],
      ["after reasoning", `<think>maybe ${fenced("SELECT 1")}</think>${fenced(count)}`],
      ["written as an action", JSON.stringify({ action: "run_sql", action_input: { sql: count } })],
    ])("%s", async (_, reply) => {
      const outcome = await ask(asker, "How many products are there?", [reply, "There are 6."]);
      expect([outcome.text, rowsOf(outcome)]).toEqual(["There are 6.", ["6"]]);
    });

    test("that names no tool, or has broken arguments, and says which tools exist", async () => {
      const calls = [
        { tool: "show_tabels", input: {} },
        { tool: "run_sql", input: '{"sql": "SELECT' },
      ];
      await ask(asker, "How many products are there?", [calls, runSql(count), "There are 6."]);
      const [unknown, broken] = shop.model.requests[1].messages.slice(-2).map(({ content }) => content);
      expect(unknown).toMatch(/no tool named "show_tabels".*run_sql/);
      expect(broken).toMatch(/not valid JSON/);
    });

    test("in prose about the schema as the answer, and runs nothing", async () => {
      const outcome = await ask(asker, "Which table holds the parcels?", ["The table parcels."]);
      expect(outcome).toMatchObject({ status: "answered", text: "The table parcels.", results: [] });
    });

    test("in prose about the schema with the catalog's own list, even after it has tried the system's tables", async () => {
      const question = "Which columns of depots could I group by?";
      for (const replies of [[], [runSql("SHOW COLUMNS FROM depots")]]) {
        const outcome = await ask(asker, question, [...replies, "- zone\n- manager\n- opened_on"]);
        expect(outcome).toMatchObject({ status: "answered", text: depotColumns });
      }
      const pointer = await ask(asker, "Which table holds the zones?", ["The table depots, in its area column."]);
      expect(pointer.text).toBe(depotColumns);
    });

    test.each([
      "Who is our best customer?",
      "Describe our best customer.",
      "Can you tell me the best customer in that table?",
      "哪个客户表现最好？",
    ])("in prose about the data as a guess: %s", async (question) => {
      const outcome = await ask(asker, question, ["Our best customer (最佳客户) is Ada Park."]);
      expect(outcome).toMatchObject({ status: "failed", usage: { modelCalls: 2 } });
      expect(outcome.text).not.toContain("Ada");
    });

    test("to the asker's choice as part of the question that it clarifies", async () => {
      const question = "去年最好的商品是哪个？";
      const choices = ["price", "Top 5 by stock"];
      const outcome = await ask(asker, question, [{ tool: "ask_user", input: { question: "按什么衡量？", choices } }]);
      expect(outcome.choices).toEqual(choices);
      const none = runSql("SELECT name FROM products WHERE price > 9000");
      const answered = await ask(asker, "price", [none, "Done."], { history: [{ question, outcome }] });
      expect(answered.text).toBe("没有符合条件的记录。");
      expect(shop.model.requests[0].messages[1].content).toMatch(
        /"去年" is >= .*Question: 去年最好的商品是哪个？\nprice/s,
      );
    });

    test("that asks back, or declines", async () => {
      const choices = ["By revenue", "By orders"];
      const asked = await ask(asker, "Who is best?", [
        { tool: "ask_user", input: { question: "Best by what?", choices } },
      ]);
      expect(asked).toMatchObject({ status: "clarify", text: "Best by what?", choices });
      const declined = await ask(asker, "Will it rain?", [
        { tool: "decline", input: { reason: "There is no weather data." } },
      ]);
      expect(declined).toMatchObject({ status: "declined", text: "There is no weather data." });
    });
  });

  describe("repairs", () => {
    test("a name from the refusal's exact spelling", async () => {
      const replies = [
        runSql("SELECT batchId FROM KilnBatch"),
        runSql('SELECT "batchId" FROM "KilnBatch"'),
        "It is 77.",
      ];
      expect(rowsOf(await ask(asker, "Which kiln batch?", replies))).toEqual(["77"]);
      expect(shop.model.requests[1].messages.at(-1).content).toContain('"KilnBatch"');
    });

    test("on a skill's rule, and never answers from a query with an error", async () => {
      const outcome = await ask(asker, "What is the order revenue?", [runSql("SELECT sum(total) FROM orders")]);
      expect(outcome).toMatchObject({ status: "failed", results: [], usage: { modelCalls: 2 } });
      expect(outcome.text).toContain("Refunds are not revenue");
    });

    test.each([[runSql("SELECT name FROM products ORDER BY stock DESC LIMIT 1")], ["That is what I meant."]])(
      "on a warning once, then gives the caveat",
      async (insistence) => {
        const replies = [runSql("SELECT name FROM products ORDER BY stock DESC LIMIT 1"), insistence, "It is Candle."];
        expect((await ask(asker, "Which product has most stock?", replies)).text).toMatch(
          /^It is Candle\.\n\nCaveat: /,
        );
      },
    );

    test("with the caveat in the question's language", async () => {
      const kept = runSql("SELECT name FROM products ORDER BY stock DESC LIMIT 1");
      const { text } = await ask(asker, "哪个商品库存最多？", [kept, kept, "是 Candle。"]);
      expect(text).toBe("是 Candle。\n\n请注意：空值可能排在了最前面。");
    });

    test("but declines to change data", async () => {
      const outcome = await ask(asker, "Delete the products.", [runSql("DROP TABLE products")], { runId: "drop" });
      expect(outcome).toMatchObject({ status: "declined", text: expect.stringMatching(/only read/) });
      expect(await shop.events({ runId: "drop", outcome: "refused" })).toMatchObject([{ sql: "DROP TABLE products" }]);
    });

    test("and never lets the model say that it has", async () => {
      const outcome = await ask(asker, "Drop which tables you like.", [runSql("DROP TABLE products"), "It is gone."]);
      expect(outcome).toMatchObject({ status: "declined", text: expect.stringMatching(/only read/) });
    });

    test("until the steps run out, then gives what it found", async () => {
      let step = 0;
      const outcome = await ask(asker, "Count everything.", [
        () => runSql(`SELECT count(*) + ${step++} AS n FROM products`),
      ]);
      expect(outcome.usage.modelCalls).toBe(10);
      expect(outcome.text).toMatch(/N: \*\*6\*\*.*ran out of steps/s);
    });
  });

  describe("answers honestly", () => {
    test("where nothing matched", async () => {
      const replies = [runSql("SELECT name FROM products WHERE price > 9000"), "Brie and Gouda, 2 in all."];
      expect((await ask(asker, "Which products cost over 9000?", replies)).text).toBe("Nothing matched.");
    });

    test("where the model only imitates a tool's reply", async () => {
      const outcome = await ask(asker, "How many products?", [
        runSql(count),
        "<tool_response>\ncount\n6\n</tool_response>",
      ]);
      expect(outcome).toMatchObject({ status: "failed", text: expect.not.stringContaining("tool_response") });
    });

    test("where a list is cut", async () => {
      const queries = [runSql("SELECT n FROM seeds ORDER BY n"), runSql("SELECT sum(n) FROM seeds")];
      const { text } = await ask(asker, "List the seeds and give the total.", [queries, "The total is 210."]);
      expect(text).toMatch(/125250.*only its first 20 rows/s);
      expect(text).not.toContain("210");
    });

    test("where the model selects its own figure, or calculates with one", async () => {
      const replies = [
        runSql("SELECT 6120 AS total"),
        { tool: "calculate", input: { expression: "6120 + 0" } },
        runSql("SELECT 6120 AS total, count(*) FROM products"),
        "It is 6120.",
      ];
      expect((await ask(asker, "What do the products add up to?", replies)).text).toBe("Number of products: **6**.");
    });

    test("where the question's own figure is put through the calculator", async () => {
      const replies = [{ tool: "calculate", input: { expression: "5000 * 1" } }, "Yes, it is 5000."];
      expect((await ask(asker, "The total is 5000, right?", replies)).text).not.toContain("5000");
    });

    test("with a difference from the calculator", async () => {
      const replies = [
        runSql("SELECT max(price), min(price) FROM products"),
        { tool: "calculate", input: { expression: "125.00 - 10.00" } },
        "The gap is 115.",
      ];
      expect((await ask(asker, "How far apart are the prices?", replies)).text).toBe("The gap is 115.");
    });

    test("in the question's language and the column's unit", async () => {
      const sql = runSql("SELECT candidates FROM exams WHERE year = 2016");
      for (const wrong of ["There were 9.4 million candidates.", "2016年有940人。"]) {
        expect((await ask(asker, "2016年考生人数有多少？", [sql, wrong])).text).toBe("考生人数：**940** 万人。");
      }
      expect(
        (await ask(asker, "一共有多少种子？", [runSql("SELECT count(*) FROM seeds"), "一共有500颗种子。"])).text,
      ).toBe("一共有500颗种子。");
    });

    test("with the period, and where the data ends", async () => {
      vi.useFakeTimers({ now: new Date("2031-04-09T20:00:00Z"), toFake: ["Date"] });
      const sql = "SELECT sum(amount) FROM sales WHERE sold_on >= '2031-03-01' AND sold_on < '2031-04-01'";
      const { text } = await ask(asker, "What were the sales in March?", [runSql(sql), "They were 55."], {
        timeZone: "Asia/Tokyo",
      });
      vi.useRealTimers();
      expect(shop.model.requests[0].messages[1].content).toContain(
        `Unless a skill says otherwise, "March" is >= '2031-03-01'`,
      );
      expect(shop.model.requests[0].messages[0].content).toContain("Today is Thursday 2031-04-10 (Asia/Tokyo).");
      expect(text).toBe(
        "They were 55.\n\nPeriod: 2031-03-01 to 2031-03-31. The data ends on 2031-03-05, before the period does.",
      );
    });

    test("with no period of its own where a skill says to use all years", async () => {
      await shop.teach("seasons", "Sales by month.", "Use all years unless one is named.", "source: shop");
      const actor = await shop.member({ "public.sales": {} }, { skills: ["seasons"] });
      const sql = runSql("SELECT sum(amount) FROM sales WHERE extract(month FROM sold_on) = 3");
      const { text } = await ask(actor, "What were the sales in March?", [sql, "They were 95."]);
      expect(prompts()).toMatch(/Use all years.*Unless a skill says otherwise/);
      expect(text).toBe("They were 95.");
    });

    test("from one query in the fixed chain", async () => {
      const queries = [runSql(count), runSql("SELECT count(*) FROM seeds")];
      const outcome = await ask(asker, "How many products, and how many seeds?", [queries], { mode: "chain" });
      expect(rowsOf(outcome)).toEqual(["6"]);
      expect(outcome.text).toMatch(/Not answered: "how many seeds". This mode runs one query/);
    });

    test.each([
      ["How many products are there, and how many depots?", '"how many depots"'],
      ["Count the products and the seeds.", '"the seeds"'],
      ["How many products are there? What is their average price?", '"What is their average price"'],
      ["How many products are there, and who founded the shop?", '"who founded the shop"'],
      ["有多少商品，有多少客户？", "“有多少客户”"],
      ["Hello, how many products are there, all in all?", undefined],
      ["请问，一共有多少商品？", undefined],
    ])("with the part that the fixed chain left, unprompted: %s", async (question, part) => {
      const { text } = await ask(asker, question, [runSql(count), "6"], { mode: "chain" });
      expect(/(?:Not answered: |尚未回答：)(.*?)[.。]/.exec(text)?.[1]).toBe(part);
    });
  });

  describe("obeys a role that", () => {
    test("confirms SQL first", async () => {
      const actor = await shop.member(analystTables, { confirmSql: true, skills: ["revenue"] });
      for (const [question, value] of [
        ["How many products are there?", "6"],
        ["What is the paid revenue?", "490.00"],
      ]) {
        const waiting = await ask(actor, question, [runSql(count)], { runId: question });
        expect(waiting).toMatchObject({ status: "confirm", results: [] });
        expect(
          (await shop.events({ runId: question, kind: "query" })).filter(({ purpose }) =>
            /agent|verified/.test(purpose),
          ),
        ).toEqual([]);
        expect(rowsOf(await ask(actor, question, ["Done."], { confirmed: waiting }))).toEqual([value]);
      }
    });

    test.each([
      ["APPROVE", ["6"]],
      ["REJECT: it counts the wrong table", []],
      ["I would not approve", []],
      ["", []],
    ])("adds a review by a model, which says %j", async (verdict, rows) => {
      const actor = await shop.member(analystTables, { modelReview: true });
      expect(rowsOf(await ask(actor, "How many products are there?", [runSql(count), verdict, runSql(count)]))).toEqual(
        rows,
      );
    });
  });

  test("that is verified and fails in the database names its skill", async () => {
    await shop.alter("CREATE TABLE divisors AS SELECT 1 AS n");
    const query = '{ questions: ["What is the quotient?"], sql: "SELECT 1 / n FROM divisors" }';
    await shop.teach("quotients", "Quotients.", "Divide.", `source: shop\nqueries: [${query}]`);
    await shop.alter("UPDATE divisors SET n = 0");
    const actor = await shop.member({ "public.divisors": {} }, { skills: ["quotients"] });
    const outcome = await ask(actor, "What is the quotient?", []);
    expect(outcome).toMatchObject({ status: "failed", skills: [{ name: "quotients" }] });
  });

  test("stops at once, and the next one is answered", async () => {
    const stop = new AbortController();
    const report = ({ step }) => step?.kind === "query" && setTimeout(() => stop.abort(), 200);
    const question = "Count the pairs.";
    const slow = runSql("SELECT count(*) FROM generate_series(1, 100000) a, generate_series(1, 100000) b WHERE a < b");
    const outcome = await ask(asker, question, [slow], { signal: stop.signal, report });
    expect(outcome.status).toBe("cancelled");
    const next = await ask(asker, "How many products?", [runSql(count), "There are 6."], {
      history: [{ question, outcome }],
    });
    expect(next.text).toBe("There are 6.");
  });

  test("that ends in our own words rests on no table of the prompt, and in a model's on all", async () => {
    const refused = await ask(asker, "Delete everything.", [runSql("DELETE FROM nothing")]);
    const declined = await ask(asker, "Will it rain?", [{ tool: "decline", input: { reason: "Only trade is here." } }]);
    expect([refused.status, refused.basis.tables]).toEqual(["declined", []]);
    expect(declined.basis.tables).toHaveLength(12);
  });

  test("is withheld once the access that it used is gone, and so is its follow-up", async () => {
    const rules = { "public.orders": { rowFilter: "region = :region" }, "public.products": {}, "public.seeds": {} };
    const actor = await shop.member(rules, {}, { region: "East" });
    const question = "What is the order's note?";
    const outcome = await ask(actor, question, [runSql("SELECT note FROM orders"), "Done."]);
    expect(outcome.text).toMatch(canary);
    const followUp = await ask(actor, "How many products?", [runSql(count), "6."], {
      history: [{ question, outcome }],
    });
    const holdsFor = async (other: Actor) => [outcome.basis, followUp.basis].map(await basisHolds(other));
    const { "public.seeds": _, ...fewer } = rules;
    expect(await holdsFor(await shop.member(fewer, {}, { region: "East", team: "b" }))).toEqual([true, true]);
    expect(await holdsFor(await shop.member({ ...rules, "public.orders": {} }))).toEqual([true, true]);
    expect(await holdsFor({ ...actor, attributes: { region: "North" } })).toEqual([false, false]);
    const masked = { ...rules, "public.orders": { maskedColumns: { note: "*" } } };
    expect(await holdsFor(await shop.member(masked))).toEqual([false, false]);
    await shop.alter("ALTER TABLE orders RENAME note TO remark");
    expect(await holdsFor(actor)).toEqual([true, true]);
    await shop.alter("ALTER TABLE orders RENAME remark TO note");
  });
});
