import { afterAll, beforeAll, expect, test } from "vitest";
import { startScriptedModel } from "@/e2e/support/scripted-model";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { openingsFor } from "@/lib/sandbox/grants";
import { loadDemo } from "@/lib/server/demo/load-demo";
import { loadFunctionTools } from "@/lib/server/load-function-tools";
import { skillsFor } from "@/lib/skills/skills-for";
import { closeSources } from "@/lib/sources/close-sources";
import { httpToolSchema } from "@/lib/tools/http/definition";
import { saveHttpTool } from "@/lib/tools/http/registry";
import { saveWebSearch } from "@/lib/tools/web-search";
import { recall } from "../nodes/recall";
import { startWork } from "../work";

withStore({ embedded: true });
let model;

beforeAll(async () => {
  model = await startScriptedModel();
  Object.assign(config(), { demo: true, model: "scripted", modelUrl: model.url });
  await loadDemo();
  await loadFunctionTools();
  const stock = {
    description: "Stock of a SKU in a warehouse. 查询库存。Warehouses: WH01 北京仓, WH02 上海仓.",
    url: `${model.url}/stock/{sku}`,
    parameters: [{ name: "sku" }, { name: "warehouse", pattern: "WH\\d{2}" }],
  };
  await saveHttpTool("stock_level", httpToolSchema.parse(stock), systemActor);
  await saveWebSearch({ key: "key", url: model.url }, systemActor);
}, 120_000);
afterAll(() => Promise.all([closeSources(), model.stop()]));

async function routeOf(text: string) {
  const { signal } = new AbortController();
  const work = startWork({ actor: systemActor, text, runId: "route", history: [], signal, report: () => {} });
  [work.openings, work.skills] = [await openingsFor(systemActor), await skillsFor(systemActor)];
  const { recalled } = await recall({ work });
  return recalled.needsBoth ? "both" : recalled.specialists.join();
}

const questions = {
  sql: [
    "How many orders were refunded?",
    "How many orders shipped last week?",
    "Our top two brands by share?",
    "Which products are low in stock?",
    "What did customer 1 spend in the last three months?",
    "Give me a report of revenue by region",
    "How many products are in Warehouse A?",
    "Which warehouse has the most stock?",
    "Check the web orders for refunds",
    "上个月有多少订单？",
    "哪个品牌的市场份额最高？",
    "哪些商品缺货？",
  ],
  tools: [
    "How much is shipping 2.5 kg to 123456?",
    "Search the web for news on tea prices",
    "Look the price of tea products up online.",
    "上网搜一下茶饮品牌的销量",
    "stock of SKU-1 in 上海仓",
    "Report the products and orders (stock_level)",
    "What is the stock of SKU-7 in WH01?",
    "2.5公斤寄到123456的运费是多少？",
    "上海仓SKU-1的库存是多少？",
  ],
  documents: [
    "What do the analysts say about us?",
    "What is our refund policy?",
    "What does the outlook say about November orders?",
    "补货手册对盘点是怎么说的？",
  ],
  "documents,sql": ["Can a customer cancel an order after it ships?", "退货需要几天内申请？"],
  both: [
    "Did sales move the way the last report expected?",
    "Is our return rate in line with the policy?",
    "销售额的走势符合报告的预期吗？",
  ],
};

test.each(Object.entries(questions).flatMap(([route, asked]) => asked.map((question) => [question, route])))(
  "on the demo, %s goes to %s",
  async (question, route) => expect(await routeOf(question)).toBe(route),
);
