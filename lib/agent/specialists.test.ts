import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { describeWith } from "@/e2e/support/describe-with";
import { runSql } from "@/e2e/support/scripted-model";
import { startScriptedService } from "@/e2e/support/scripted-service";
import { withShop } from "@/e2e/support/shop";
import { type Actor, systemActor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { saveDocument } from "@/lib/documents/save-document";
import { loadFunctionTools } from "@/lib/server/load-function-tools";
import { store } from "@/lib/store/store";
import { registerFunctionTool } from "@/lib/tools/function-tools";
import { httpToolSchema } from "@/lib/tools/http/definition";
import { saveHttpTool } from "@/lib/tools/http/registry";
import { saveWebSearch } from "@/lib/tools/web-search";

const key = "s3cret/key";
const report =
  "---\ntitle: Outlook\ndate: 2024-01-05\n---\n# Outlook\n\nThe analysts expect 8 products in the range. They call the shop well run.";
const call = (tool: string, input: object) => ({ tool, input });

describeWith("postgres", "specialists", () => {
  const shop = withShop();
  const { ask, prompts } = shop;
  const products = { "public.products": {} };
  let service;
  let elsewhere;
  let toolUser: Actor;
  let reader: Actor;
  const define = (name: string, more: object) =>
    saveHttpTool(
      name,
      httpToolSchema.parse({ description: name, url: `${service.url}/${name}`, ...more }),
      systemActor,
    );

  beforeAll(async () => {
    elsewhere = await startScriptedService(() => ({ body: "elsewhere" }));
    service = await startScriptedService(({ url, headers }) => {
      if (url.startsWith("/moved")) return { status: 302, headers: { location: elsewhere.url } };
      if (url.startsWith("/huge")) return { body: "x".repeat(2_000_000) };
      if (url.startsWith("/hang")) return new Promise(() => {});
      if (headers.authorization !== `Bearer ${key}`) return { status: 401 };
      if (url.includes("gone")) return { status: 404, body: { youSent: headers.authorization } };
      const results = [
        { title: "Steel [prices]", url: "https://example.com/steel", content: "Steel rose by 4% in May.", score: 0.9 },
      ];
      return { body: url === "/search" ? { query: "steel", results, response_time: 0.4 } : { inStock: 37 } };
    });
    const secured = {
      headers: { Authorization: "Bearer {secret.KEY}", "X-Asker": "{user.email}" },
      secrets: { KEY: key },
    };
    await define("stock_level", {
      ...secured,
      description: "Stock of a SKU in a warehouse. 查询库存。Warehouses: WH01 北京仓, WH02 上海仓.",
      url: `${service.url}/stock/{sku}`,
      parameters: [{ name: "sku" }, { name: "warehouse", pattern: "WH\\d{2}" }],
    });
    await define("reserve", { ...secured, method: "POST", parameters: [{ name: "units", type: "integer" }] });
    await Promise.all(["moved", "huge", "hang"].map((name) => define(name, secured)));
    await saveWebSearch({ key, url: `${service.url}/search` }, systemActor);
    config().demo = true;
    await loadFunctionTools();
    await saveDocument(
      { collection: "reports", name: "outlook.md", bytes: async () => Buffer.from(report) },
      systemActor,
    );
    toolUser = await shop.member({}, { tools: ["*"] });
    reader = await shop.member(products, { collections: ["reports"] });
  });
  beforeEach(() => service.requests.splice(0) && undefined);
  afterAll(() => Promise.all([service.stop(), elsewhere.stop()]));

  describe("the supervisor", () => {
    const purposes = async (runId: string) =>
      (await shop.events({ runId, kind: "model" })).map(({ purpose }) => purpose);
    const count = runSql("SELECT count(*) FROM products");
    const quoted = "> The analysts expect 8 products in the range. [1]";
    const asSpecialist = ({ tools, messages }) => {
      if (tools.includes("search_documents")) return "The analysts expect 8 products [1].";
      return messages.length > 2 ? "There are 6." : count;
    };

    test("chooses where a table shares one word with the question, and a passage the rest", async () => {
      const handOver = call("document_analyst", { question: "Which range is expected?" });
      await ask(reader, "Which range of products do they expect?", [handOver, asSpecialist], { runId: "contents" });
      expect(shop.model.requests.map(({ tools }) => tools[0])).toEqual(["sql_analyst", "search_documents"]);
    });

    test("costs no call where only one specialist could answer", async () => {
      await ask(reader, "How many products are there?", [count, "There are 6."], { runId: "one" });
      const cited = await ask(reader, "What do the analysts say about us?", ["They call the shop well run [1]."], {
        runId: "two",
      });
      expect([await purposes("one"), await purposes("two")]).toEqual([["sql", "sql"], ["documents"]]);
      expect(cited.citations).toMatchObject([
        { document: "outlook.md", date: "2024-01-05", quote: "They call the shop well run." },
      ]);
    });

    test("nor where a source is picked, or a tool shares one stray word with the question", async () => {
      await shop.teach("catalogue", "Products that are low in stock.", "Low is under ten.", "source: shop");
      const actor = await shop.member(products, {
        collections: ["reports"],
        tools: ["stock_level"],
        skills: ["catalogue"],
      });
      await ask(actor, "What do the analysts say about us?", ["It is well run [1]."], {
        runId: "picked",
        source: "shop",
      });
      await ask(actor, "Which products are low in stock?", [count, "There are 6."], { runId: "stray" });
      expect([await purposes("picked"), await purposes("stray")]).toEqual([["documents"], ["sql", "sql"]]);
    });

    test("does not join in a result that misses its part of the question", async () => {
      const parts = ["How many products?", "What is the average price?"];
      const split = parts.map((question) => call("sql_analyst", { question }));
      const reply = ({ text }) =>
        text.includes("Question: How many") ? count : runSql("SELECT max(price) FROM products");
      const outcome = await ask(reader, "Which range of products do they expect?", [split, reply]);
      expect(outcome).toMatchObject({ status: "failed", text: expect.stringContaining('leaves out "average"') });
    });

    test("does not hand out the same question again", async () => {
      const handOver = call("document_analyst", { question: "Which range is expected?" });
      const reply = ({ tools }) => (tools.includes("sql_analyst") ? handOver : "I cannot tell.");
      await ask(reader, "Which range of products do they expect?", [reply], { runId: "again" });
      expect(await purposes("again")).toEqual(["supervisor", "documents", "supervisor"]);
    });

    test("splits a question, and joins the findings under the same checks", async () => {
      const split = [
        call("sql_analyst", { question: "How many products?" }),
        call("document_analyst", { question: "How many products do the analysts expect?" }),
      ];
      const joined = "We have 6 products. The report expected 8 [1]. That is 25% fewer.";
      const reply = (request) => (request.tools.includes("sql_analyst") ? joined : asSpecialist(request));
      const outcome = await ask(reader, "Do we have as many products as the report expected?", [split, reply]);
      expect(outcome.text).toBe(`We have 6 products.\n\n${quoted}\n\nNumber of products: **6**.`);
      expect(outcome.basis).toMatchObject({ collections: ["reports"], tables: [{ table: "public.products" }] });
    });

    test.each([
      ["makes no usable call", "Let me think."],
      ["asks only one of them", call("sql_analyst", { question: "How many products?" })],
    ])("sends a comparison to both analysts when it %s", async (_, first) => {
      const { text } = await ask(reader, "Do we have as many products as the report expected?", [first, asSpecialist]);
      expect(text).toBe(`There are 6.\n\n${quoted}`);
    });

    test("says so when the data's half of a comparison is missing, and lets no guess stand for it", async () => {
      const reply = ({ tools }) =>
        tools.includes("search_documents") ? "The products rose as expected [1]." : call("decline", { reason: "No." });
      const { text } = await ask(reader, "Did products move the way the report expected?", [reply]);
      expect(text).toBe(`${quoted}\n\nI could not compare this with the data.`);
    });

    test("keeps the documents' half when the query fails, though their analyst says what they lack", async () => {
      const said = "The analysts expect 8 products [1]. The passages do not provide the actual figures.";
      const reply = ({ tools }) => (tools.includes("search_documents") ? said : runSql("SELECT nope FROM products"));
      const { text } = await ask(reader, "Did products move the way the report expected?", ["Hm.", reply]);
      expect(text).toBe(`${quoted}\n\nI could not compare this with the data.`);
    });

    test("lets the SQL analyst mend a query that takes the report for a table", async () => {
      const reply = (request) => {
        if (request.tools.includes("search_documents")) return asSpecialist(request);
        if (!request.text.includes("outlook_report")) return runSql("SELECT count(*) FROM outlook_report");
        return request.text.includes("FROM products") ? "There are 6." : count;
      };
      const question = "Does the number of products match what the report expected?";
      expect((await ask(reader, question, ["Hm.", reply])).results).toMatchObject([{ rows: [["6"]] }]);
    });

    test("does not ask the SQL analyst what a report says", async () => {
      const outcome = await ask(reader, "What do the analysts say about us?", ["Everyone loves us.", count]);
      expect(outcome).toMatchObject({ status: "declined", results: [], usage: { modelCalls: 1 } });
    });

    test("keeps both parts of a question across a confirmation", async () => {
      const actor = await shop.member(products, { collections: ["reports"], confirmSql: true });
      const question = "Do we have as many products as the report expected?";
      const split = ["sql_analyst", "document_analyst"].map((name) => call(name, { question }));
      const confirmed = await ask(actor, question, [split, asSpecialist]);
      expect((await ask(actor, question, [asSpecialist], { confirmed })).text).toMatch(/There are 6.*expect 8/s);
    });

    test("feeds one finding to the next specialist", async () => {
      const first = call("document_analyst", { question: "How many products do the analysts expect?", more: true });
      const replies = [
        first,
        asSpecialist,
        call("sql_analyst", { question: "Are there 8 products?" }),
        count,
        "There are 6.",
        "There are 6, not the 8 expected [1].",
      ];
      const outcome = await ask(reader, "Check the report's number of products.", replies);
      expect(shop.model.requests[2].messages.at(-1).content).toContain("expect 8");
      expect(outcome.text).toBe(`${quoted}\n\nNumber of products: **6**.`);
    });

    test("reroutes after an empty finding, and says when the documents do not say", async () => {
      const refusal = call("decline", { reason: "No table has that." });
      const rerouted = await ask(reader, "What is the range of products like?", [
        refusal,
        "The shop is called well run [1].",
      ]);
      expect(rerouted).toMatchObject({ status: "answered", citations: [{ document: "outlook.md" }] });
      const onlyReads = await shop.member({}, { collections: ["reports"] });
      const silent = await ask(onlyReads, "Who do the analysts think will resign?", [
        "Our chairman will resign in 2025 [1].",
      ]);
      expect(silent).toMatchObject({ status: "declined", text: "I found no answer in the documents." });
    });
  });

  describe("an HTTP tool", () => {
    test("is called with its secret and the asker's name, which the model never sees", async () => {
      const wrong = [call("stock_level", { sku: "A1", warehouse: "WH02" }), "上海仓有99件。"];
      expect((await ask(toolUser, "上海仓的库存是多少？", wrong)).text).toMatch(/^- \w+: \*\*37\*\*/);
      service.requests.length = 0;
      const replies = [call("stock_level", { sku: "a/../b?c", warehouse: "WH02" }), "上海仓有37件。"];
      expect((await ask(toolUser, "上海仓的库存是多少？", replies, { runId: "stock" })).text).toBe("上海仓有37件。");
      expect(service.requests).toMatchObject([
        { url: "/stock/a%2F..%2Fb%3Fc?warehouse=WH02", headers: { "x-asker": toolUser.email } },
      ]);
      expect(await shop.events({ runId: "stock", kind: "tool" })).toMatchObject([
        { tool: "stock_level", outcome: "ok" },
      ]);
      await ask(toolUser, "Stock of gone in WH01?", [
        call("stock_level", { sku: "gone", warehouse: "WH01" }),
        "I cannot tell.",
      ]);
      expect(prompts()).toContain("Bearer ***");
      expect(JSON.stringify([prompts(), await shop.events({}), await store().httpTool.findMany()])).not.toContain(
        "s3cret",
      );
    });

    test("asks for a missing argument, with the choices that its description lists", async () => {
      const outcome = await ask(toolUser, "What is the stock of A1?", [
        call("stock_level", { sku: "A1", warehouse: null }),
      ]);
      expect(outcome).toMatchObject({ status: "clarify", choices: ["WH01 北京仓", "WH02 上海仓"] });
      expect(service.requests).toEqual([]);
    });

    test.each(["WH02 上海仓", "上海仓", "SH"])(
      "takes %j for the code of the choice that was named",
      async (warehouse) => {
        await ask(toolUser, "上海仓的库存是多少？", [call("stock_level", { sku: "A1", warehouse }), "37件。"]);
        expect(service.requests).toMatchObject([{ url: "/stock/A1?warehouse=WH02" }]);
      },
    );

    test("is not stood in for by the model's own words", async () => {
      const [question, guess] = ["What is the stock of SKU-1 in WH02?", "There is plenty."];
      expect((await ask(toolUser, question, [guess])).status).toBe("failed");
      const stock = call("stock_level", { sku: "SKU-1", warehouse: "WH02" });
      expect((await ask(toolUser, question, [guess, stock, "There are 37."])).text).toBe("There are 37.");
      expect((await ask(toolUser, "Which tools do you have?", ["One finds stock."])).status).toBe("answered");
    });

    test("asks for a choice that the model guessed, and then takes the answer", async () => {
      const [question, guess] = ["What is the stock of A1?", call("stock_level", { sku: "A1", warehouse: "WH01" })];
      const outcome = await ask(toolUser, question, [guess]);
      expect([outcome.status, service.requests]).toEqual(["clarify", []]);
      await ask(toolUser, "北京仓", [guess, "37."], { history: [{ question, outcome }] });
      await ask(toolUser, "What is the stock of A1 in each warehouse?", [guess, "37."]);
      expect(service.requests).toHaveLength(2);
    });

    test("is completed by the picked choice, whatever the model would have done", async () => {
      const question = "What is the stock of A1?";
      const outcome = await ask(toolUser, question, [call("stock_level", { sku: "A1" })]);
      const answer = await ask(toolUser, "WH02 上海仓", ["There are 5."], { history: [{ question, outcome }] });
      expect(service.requests).toMatchObject([{ url: "/stock/A1?warehouse=WH02" }]);
      expect(answer).toMatchObject({ status: "answered", text: expect.stringContaining("37") });
      expect(answer.text).not.toContain("5");
    });

    test("is called with no skill's notes on tables in view", async () => {
      await shop.teach(
        "levels",
        "Stock of a SKU.",
        "Low is under ten.",
        "source: shop\ntables: { public.products: {} }",
      );
      const actor = await shop.member(products, { tools: ["stock_level"], skills: ["levels"] });
      const outcome = await ask(actor, "Stock of SKU A1 in warehouse WH02?", [call("stock_level", { sku: "A1" })]);
      expect([outcome.status, outcome.skills.length]).toEqual(["clarify", 1]);
      expect(prompts()).not.toContain("Low is under ten");
    });

    test("that changes something waits for confirmation, and then runs as it was stored", async () => {
      const waiting = await ask(toolUser, "Reserve 3 units.", [call("reserve", { units: 3 })]);
      expect([waiting.status, service.requests]).toEqual(["confirm", []]);
      await ask(toolUser, "Reserve 3 units.", [call("reserve", { units: 3 })], { confirmed: waiting });
      expect(service.requests).toMatchObject([{ method: "POST", body: '{"units":3}' }]);
      await ask(await shop.member(products), "Reserve 3 units.", ["Done."], { confirmed: waiting });
      expect(service.requests).toHaveLength(1);
    });

    test("that was confirmed and made is reported, even if the model then fails", async () => {
      const confirmed = await ask(toolUser, "Reserve 3 units.", [call("reserve", { units: 3 })]);
      const { text } = await ask(toolUser, "Reserve 3 units.", [{ status: 401 }], { confirmed });
      expect(text).toMatch(/inStock.*could not finish/s);
    });

    test.each([
      [call("stock_level", { sku: "..", warehouse: "WH01" }), /sku cannot be/],
      [call("stock_level", { sku: "A1", warehouse: "WH1" }), /Wrong arguments/],
      [call("moved", {}), /redirected elsewhere/],
      [call("huge", {}), /more than 1 MB/],
    ])("refuses %j", async (bad, reason) => {
      expect((await ask(toolUser, "Try it in WH01, or WH1.", [bad])).text).toMatch(reason);
      expect(elsewhere.requests).toEqual([]);
    });

    test("is stopped with the question", async () => {
      expect((await ask(toolUser, "Try it.", [call("hang", {})], { signal: AbortSignal.timeout(1000) })).status).toBe(
        "cancelled",
      );
    });

    test("has a fixed host, and takes no secret to a new one", async () => {
      for (const url of ["https://{host}/x", "https://example.com{path}", "https://example.com@{path}/"]) {
        expect(
          httpToolSchema.safeParse({ description: "x", url, parameters: [{ name: "host" }, { name: "path" }] }).success,
        ).toBe(false);
      }
      await expect(define("moved", { url: elsewhere.url, headers: { A: "{secret.KEY}" } })).rejects.toThrow(
        /KEY needs a value/,
      );
    });

    test("that a skill names is offered only while the skill is loaded", async () => {
      await shop.teach(
        "bookings",
        "Holding goods for a customer.",
        "Reserve at once.",
        "requires: { tools: [reserve] }",
      );
      const actor = await shop.member({}, { tools: ["reserve", "stock_level"], skills: ["bookings"] });
      await ask(actor, "What is the stock of A1?", [call("load_skill", { name: "bookings" }), "I cannot tell."]);
      expect(shop.model.requests.map(({ tools }) => tools.includes("reserve"))).toEqual([false, true]);
      await ask(actor, "/bookings Hello", ["Hello."]);
      expect(shop.model.requests[0].tools).toContain("reserve");
    });
  });

  describe("a function tool", () => {
    test.each([
      [2.5, "123456", "¥75.00"],
      [2, "200000", "¥56.00"],
      [1, "400000", "¥36.00"],
    ])("answers directly: %d kg to %s", async (kilograms, postcode, cost) => {
      const outcome = await ask(toolUser, "What does shipping cost?", [call("shipping_cost", { kilograms, postcode })]);
      expect(outcome).toMatchObject({ text: expect.stringContaining(cost), usage: { modelCalls: 1 } });
    });

    test("may refine its schema", async () => {
      const schema = z.object({ from: z.number(), to: z.number() }).refine(({ from, to }) => from < to);
      registerFunctionTool({ name: "span", description: "A span.", schema, returnDirect: true, run: () => "Wide." });
      expect((await ask(toolUser, "What is the span?", [call("span", { from: 1, to: 2 })])).text).toBe("Wide.");
    });

    test("that is broken is named at the start", async () => {
      config().toolsDir = join(shop.world.folder, "tools");
      mkdirSync(config().toolsDir);
      writeFileSync(join(config().toolsDir, "bad.mjs"), 'export default { name: "run_sql" };');
      await expect(loadFunctionTools()).rejects.toThrow(/bad\.mjs is not a tool.*taken by a built-in/s);
    });
  });

  describe("web search", () => {
    const search = call("web_search", { query: "steel prices" });

    test("cites its pages by link", async () => {
      const { text } = await ask(toolUser, "Search the web for steel prices.", [search, "Steel rose by 4%."]);
      expect(text).toBe("Steel rose by 4%.\n\nSources:\n- [Steel \\[prices\\]](<https://example.com/steel>)");
      expect(JSON.parse(service.requests[0].body)).toMatchObject({ query: "steel prices" });
    });

    test("is made with the question's words when the model makes up its results", async () => {
      const question = "Search the web for steel prices.";
      const { text } = await ask(toolUser, question, ["Web search result: steel fell by 9%.", "Steel rose by 4%."]);
      expect(text).toMatch(/^Steel rose by 4%.\n\nSources:/);
      expect(JSON.parse(service.requests[0].body)).toMatchObject({ query: question });
    });

    test("is not followed by a query when the model makes nothing of its pages", async () => {
      const actor = await shop.member(products, { tools: ["web_search"] });
      const replies = [search, call("decline", { reason: "No news." }), runSql("SELECT name FROM products")];
      expect(await ask(actor, "Search the web for news.", replies)).toMatchObject({ status: "declined", results: [] });
    });

    test("shows its words first once the conversation has read rows", async () => {
      const actor = await shop.member(products, { tools: ["web_search"] });
      const question = "How many products are there?";
      const outcome = await ask(actor, question, [runSql("SELECT count(*) FROM products"), "6."]);
      const waiting = await ask(actor, "Search the web for news.", [search], { history: [{ question, outcome }] });
      expect(waiting).toMatchObject({ status: "confirm", pending: [search] });
      expect(service.requests).toEqual([]);
    });
  });
});
