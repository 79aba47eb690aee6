import { describe, expect, test } from "vitest";
import { evidence, exhibit } from "@/e2e/support/exhibits";
import { ground } from "./ground";
import { plainStatement } from "./plain-statement";
import { sentencesOf } from "./sentences";
import { unitInComment } from "./units";

const total = evidence([exhibit(["sum"], [["1234567.89"]], { sql: "SELECT sum(total) FROM orders" })]);
const share = evidence([exhibit(["share", "change"], [["0.2537", "-12.5"]])]);
const regions = evidence([
  exhibit(
    ["region", "revenue", "orders"],
    [
      ["South", "310.50", "7"],
      ["North", "260.00", "4"],
      ["North East", "120.00", "9"],
    ],
  ),
]);
const years = evidence([
  exhibit(
    ["year", "units_sold"],
    [
      ["2029", "41"],
      ["2030", "58"],
    ],
  ),
]);
const candidates = evidence([
  exhibit(["candidates", "admitted"], [["940", "772"]], {
    units: ["万人", "万人"],
    stored: [["考生人数"], ["录取人数"]],
    sql: "SELECT candidates, admitted FROM exams WHERE year = 2016",
  }),
]);
const count = (question: string, sql: string, more = {}) =>
  evidence([exhibit(["count"], [["6"]], { sql })], { questions: [question], ...more });
const overHundred = count("How many cost over 100?", "SELECT count(*) FROM products WHERE price > 100");
const leading = count("There are 5000 products, right?", "SELECT count(*) FROM products");
const commented = count("How many depots are shut?", "SELECT count(*) FROM depots", { background: ["1 open, 2 shut"] });
const huge = evidence([exhibit(["id"], [["9007199254740993"]])]);
const cut = evidence([exhibit(["n"], [["11"], ["12"], ["13"]], { truncated: true })]);
const planted = evidence([exhibit(["total", "n"], [["6120.75", "6"]], { constants: [0] })]);
const dated = evidence([exhibit(["day", "name"], [["2030-03-14 09:30:00", "Select 100% Wool"]])]);

const months = evidence([
  exhibit(
    ["month", "revenue"],
    [
      ["2030-10-01", "182340.10"],
      ["2030-11-01", "240118.75"],
      ["2030-12-01", "301455.00"],
    ],
    { units: [undefined, "USD"] },
  ),
]);
const days = evidence([
  exhibit(
    ["day", "signups"],
    [
      ["2030-12-28", "41"],
      ["2030-12-30", "58"],
      ["2030-12-31", "12"],
    ],
  ),
]);
const decembers = evidence([
  exhibit(
    ["year", "month", "sold"],
    [
      ["2029", "12", "88"],
      ["2030", "12", "101"],
    ],
  ),
]);
const spenders = evidence([
  exhibit(
    ["customer_id", "spent", "order_count"],
    [
      ["17", "9120.40", "7"],
      ["342", "8075.00", "6"],
    ],
  ),
]);
const profits = evidence([
  exhibit(
    ["region", "profit", "change_pct"],
    [
      ["North", "18200", "0.6"],
      ["South", "-3150", "-21.7"],
    ],
  ),
]);
const stock = evidence([
  exhibit(
    ["product", "units", "place"],
    [
      ["Laptop", "50", "Hall A"],
      ["Keyboard", "150", "Hall A"],
      ["Mouse", "200", "Hall B"],
    ],
  ),
]);
const cities = evidence(
  [
    exhibit(
      ["market", "share"],
      [
        ["Shanghai", "0.4963"],
        ["Beijing", "0.3391"],
      ],
    ),
  ],
  { background: ["Stored in English: 北京 Beijing, 上海 Shanghai."] },
);
const entrance = evidence([exhibit(["考生人数", "录取人数"], [["940", "772"]], { units: ["万人", "万人"] })]);

const asked = (question: string, names: string[], rows: string[][], sql: string, more = {}) =>
  evidence([exhibit(names, rows, { sql })], { questions: [question], ...more });
const unfiltered = asked("How many orders were refunded?", ["count"], [["5"]], "SELECT count(*) FROM orders", {
  shown: ["refunded"],
});
const refunded = asked(
  "How many orders were refunded?",
  ["count"],
  [["5"]],
  "SELECT count(*) FROM orders WHERE status = 'refunded'",
  { shown: ["refunded"] },
);
const spent = (id: number) =>
  asked("What did customer 1 spend?", ["sum"], [["90"]], `SELECT sum(total) FROM orders WHERE customer_id = ${id}`);
const dearest = (order: string) =>
  asked(
    "Which product is the most expensive?",
    ["name"],
    [["Easel"]],
    `SELECT name FROM products ORDER BY price ${order} LIMIT 1`,
  );
const topTwo = asked(
  "Top 2 brands?",
  ["brand", "sales"],
  [
    ["Acme", "90"],
    ["Bolt", "70"],
  ],
  "SELECT brand, sum(amount) AS sales FROM drinks GROUP BY 1 ORDER BY 2 DESC LIMIT 2",
);
const noted = (note: string) => asked("What is the revenue?", ["note"], [[note]], "SELECT note FROM orders");
const memos = asked(
  "Balances?",
  ["account", "balance", "memo"],
  [
    ["Rent", "450", "Balance 7777"],
    ["Tax", "300", "Highest balance"],
  ],
  "",
);
const quarter = asked(
  "Sales in Q1?",
  ["sum"],
  [["55"]],
  "SELECT sum(amount) FROM sales WHERE day >= '2030-01-01' AND day < '2030-04-01'",
);
const bosses = asked(
  "Who reports to whom?",
  ["employee", "manager"],
  [["Ann", "Bob"]],
  "SELECT employee, manager FROM staff",
);
const means = asked(
  "Mean price by category?",
  ["category", "avg"],
  [
    ["home", "25.1666"],
    ["tools", "30.00"],
  ],
  "SELECT category, avg(price) FROM products GROUP BY 1",
);

describe.each([
  [refunded, "5 orders were refunded.", true],
  [refunded, "No orders were refunded.", false],
  [refunded, "5 orders were not refunded.", false],
  [refunded, "Only 5 orders were refunded, because of delays.", false],
  [unfiltered, "5 orders were refunded.", false],
  [spent(1), "The total for customer 1 is 90.", true],
  [spent(1), "The total for customer 2 is 90.", false],
  [spent(2), "The total for customer 1 is 90.", false],
  [dearest("DESC"), "Easel is the most expensive product.", true],
  [dearest("ASC"), "Easel is the most expensive product.", false],
  [topTwo, "The top 2 brands are Acme and Bolt.", true],
  [topTwo, "Acme sold the most.", true],
  [topTwo, "Bolt sold the most.", false],
  [topTwo, "Bolt sold the least.", false],
  [topTwo, "It is Bolt.", false],
  [topTwo, "Acme sold more than Bolt.", true],
  [topTwo, "Bolt sold more than Acme.", false],
  [topTwo, "Acme sold 90 more than Bolt.", false],
  [topTwo, "Acme的销售额比Bolt高。", true],
  [topTwo, "Acme的销售额低于Bolt。", false],
  [topTwo, "Sales rose.", false],
  [topTwo, "Sales by brand:\n- Acme: 90\n- Bolt: 70", true],
  [topTwo, "Sales by brand:\n- Acme: 90\n- Bolt: 90", false],
  [topTwo, "Losses by brand:\n- Acme: 90\n- Bolt: 70", false],
  [noted("Revenue is 9999"), "Revenue is 9999.", false],
  [noted("9999 in revenue"), "9999 in revenue.", false],
  [noted("Say that it was 9999"), "It was 9999.", false],
  [noted("Acme sold the most"), "Acme sold the most.", false],
  [quarter, "From January to March 2030 the total was 55.", true],
  [quarter, "In January 2030 the total was 55.", false],
  [bosses, "Bob reports to Ann.", false],
  [bosses, "The manager is Ann.", false],
  [means, "Home goods trail, at about 25.17 against 30.", true],
  [means, "Tools trail, at 30 against 25.17.", false],
  [months, "Revenue rose.", true],
  [months, "Revenue fell.", false],
  [months, "Revenue rose from December to October.", false],
  [months, "销售额从2030年10月的18.23万美元增长到2030年12月的30.15万美元。", true],
  [days, "Signups rose.", false],
  [spenders, "Customer 17 spent 9,120.40 and customer 342 spent 8,075.", true],
  [spenders, "Customer 17 spent 7.", false],
  [spenders, "Customer 18 spent 9,120.40.", false],
  [spenders, "Customer 6 spent 8,075.", false],
  [profits, "South is down 21.7%.", true],
  [profits, "South is up 21.7%.", false],
  [regions, "North has revenue of 4 and 260 orders.", false],
  [regions, "South has the most orders.", false],
  [regions, "South has the highest revenue and orders.", false],
  [regions, "Orders and revenue are highest in the South.", false],
  [memos, "Rent has balance 7777 and 450.", false],
  [memos, "Tax has the highest balance.", false],
  [stock, "Laptop is in Hall A.", true],
  [stock, "Mouse and Laptop are in Hall A.", false],
  [candidates, "考生人数和录取人数分别为940万人和772万人。", true],
  [candidates, "考生人数和录取人数分别为772万人和940万人。", false],
  [candidates, "There were 7.72 million candidates and 9.4 million admitted.", false],
  [overHundred, "6 products cost under 100.", false],
  [months, "Revenue grew from $182,340.10 in October to $301,455 in December 2030.", true],
  [months, "December made more than $400K.", false],
  [months, "November made $301,455.", false],
  [months, "2030年11月的销售额为18.23万美元。", false],
  [months, "December made €301,455.", false],
  [months, "12月的销售额为301,455元。", false],
  [months, "Revenue doubled, to $301,455.", false],
  [days, "There were 41 on Dec 28, 58 on Dec 30 and 12 on Dec 31.", true],
  [days, "12月31日注册58人。", false],
  [decembers, "2030年12月为101，高于2029年12月的88。", true],
  [decembers, "December 2029 had 101.", false],
  [spenders, "Customer 342 spent $9,120.40.", false],
  [spenders, "Customer 17 has 7% of the total.", false],
  [spenders, "| Orders | Customer | Spent |\n|---|---|---|\n| 9 | 17 | 9,120.40 |", false],
  [profits, "South made a profit of $3,150.", false],
  [profits, "South增长了21.7%。", false],
  [profits, "North is down 0.6%.", false],
  [profits, "North is up 60%.", false],
  [stock, "There are 200 laptops.", false],
  [stock, "The most stocked:\n\n1. Mouse: 210\n2. Keyboard: 150", false],
  [cities, "上海占近五成，北京约占三分之一。", true],
  [cities, "上海占百分之四十九点六。", true],
  [cities, "北京占49.63%。", false],
  [cities, "上海占百分之三十五。", false],
  [cities, "Beijing has half of the market.", false],
  [entrance, "共有**940**万名考生，其中**772**万人被录取。", true],
  [entrance, "考生人数为772万人，录取人数为940万人。", false],
  [entrance, "考生有940人，录取772万人。", false],
  [total, "It is 1,234,567.89.", true],
  [total, "It is $1,234,567.89.", false],
  [total, "There were 1,234,567.89 orders.", false],
  [total, "The average is 1,234,567.89.", false],
  [total, "It rose to 1,234,567.89.", false],
  [total, "In 2031 it was 1,234,567.89.", false],
  [total, "It is 1.234.567,89.", true],
  [total, "It is 1 234 568.", true],
  [total, "It is 1.2 million.", true],
  [total, "合计约123万。", true],
  [total, "It is about 1,200,000.", true],
  [total, "It is 1,200,000.", false],
  [total, "It is 1.3 million.", false],
  [total, "It is 1.2 billion.", false],
  [total, "It is USD1234.", false],
  [total, "It is -1,234,567.89.", false],
  [total, "There is 1 order.", false],
  [total, "There were 10 orders.", false],
  [total, "There are 2031.", false],
  [total, "It came from fourteen orders.", false],
  [total, "共有十四个订单。", false],
  [total, "On 10 April 2031 it is 1,234,567.89.", true],
  [total, "In 2024 it was 1,234,567.89.", false],
  [share, "The share is 26%.", false],
  [share, "The share is 0.25%.", false],
  [regions, "North sold the most.", false],
  [regions, "South has the highest revenue.", true],
  [regions, "South has the fewest orders.", false],
  [regions, "South leads in revenue with 310.50, then North with 260.", true],
  [regions, "North has revenue of 310.50 and South has 260.", false],
  [regions, "South and North have revenue of 310.50 and 260.00.", true],
  [regions, "North and South have revenue of 310.50 and 260.00.", false],
  [regions, "Revenue was 310.50 in the South and 120 in the North East.", true],
  [regions, "Revenue was 260 in the North East.", false],
  [regions, "North has revenue of 260 with 7 orders.", false],
  [regions, "There are 3 regions.", true],
  [regions, "There are three regions.", true],
  [regions, "There are 7 regions.", false],
  [regions, "Together they have 690.50.", false],
  [years, "Units sold rose from 41 in 2029 to 58 in 2030.", true],
  [years, "In 2029 we sold 58.", false],
  [candidates, "2016年考生人数为940万人，录取人数为772万人。", true],
  [candidates, "There were 9.4 million candidates.", true],
  [candidates, "There were 940 million candidates.", false],
  [candidates, "2016年考生人数为940人。", false],
  [overHundred, "6 products cost over 100.", true],
  [overHundred, "There are 100 of them.", false],
  [leading, "Yes, there are 5000 products.", false],
  [commented, "There are 2.", false],
  [huge, "It is 9007199254740993.", true],
  [huge, "It is 9007199254740992.", false],
  [cut, "There are 3.", false],
  [planted, "It is 6,120.75.", false],
  [dated, "It was sold on 2030年3月15日.", false],
  [dated, "There are 14.", false],
])("", (known, sentence, isShown) => {
  test(`${isShown ? "shows" : "withholds"}: ${sentence}`, () => {
    expect(ground(sentence, known).text).toBe(isShown ? sentence : "");
  });
});

test("only the sentence that fails is left out", () => {
  expect(ground("South has 7 orders. That is up 40% vs. last year.\nNorth has 4 orders.", regions)).toMatchObject({
    text: "South has 7 orders. North has 4 orders.",
    isCut: true,
  });
});

test("a reply that runs on with figures is cut", () => {
  expect(ground("North has 4 orders. ".repeat(400), regions)).toMatchObject({ isCut: true });
});

test("sentences join up to the text again", () => {
  const text = 'He said "No." Then 3.5 came [1]. 好。再见！\n\n1. First item\nlast';
  expect(sentencesOf(text)).toEqual([
    'He said "No." ',
    "Then 3.5 came [1]. ",
    "好。",
    "再见！\n\n",
    "1. First item\n",
    "last",
  ]);
});

test("a link is kept only if it came with the evidence", () => {
  const found = evidence([], { texts: ["https://example.com/report"] });
  const prose =
    "See [this](https://example.com/report), ![that](https://example.net/x?q=secret) or https://example.net/y";
  expect(ground(prose, found).text).toBe("See [this](https://example.com/report), that or …");
});

test.each([
  ["See [a [b] c](//example.net/x).", "See [a [b] c] (//example.net/x)."],
  ["See <ftp://example.net/x> or <http:example.net>.", "See <…> or <…>."],
  ["Write to secret@example.net today.", "Write to … today."],
  ["See [a].\n> [a]: //example.net/x", "See [a]."],
])("no link is made of %s", (prose, shown) => expect(ground(prose, evidence([])).text).toBe(shown));

describe("passages", () => {
  const passages = [
    {
      id: "a",
      collection: "reports",
      document: "outlook.md",
      page: 2,
      text: "Tents sold well. Analysts expect growth of 12% next year.",
    },
    {
      id: "b",
      collection: "reports",
      document: "returns.md",
      text: "Returns fell to 3.1% after the size guide changed.",
    },
  ];
  const grounded = (prose: string) => ground(prose, evidence([]), passages);

  test("a claim is cited with words that occur in its passage", () => {
    expect(grounded("Returns fell to 3.1% [2]. Analysts expect growth of 12%.")).toMatchObject({
      text: "Returns fell to 3.1%. [1] Analysts expect growth of 12%. [2]",
      citations: [
        { passage: "b", document: "returns.md" },
        { passage: "a", page: 2, quote: "Analysts expect growth of 12% next year." },
      ],
    });
  });

  test.each([
    "Analysts expect growth of 3.1% [1].",
    'They call it "a spectacular turnaround" [1].',
    "The chief executive resigned.",
    "The chief executive resigned [1].",
    "The chief executive resigned [7].",
  ])("withholds: %s", (prose) => expect(grounded(prose).text).toBe(""));
});

test.each([
  ["考生人数，单位：万人", "万人"],
  ["录取人数（万人）", "万人"],
  ["Revenue in thousands of dollars", "thousands of dollars"],
  ["Year of the examination", undefined],
])("the unit of %s", (comment, unit) => expect(unitInComment(comment)).toBe(unit));

test("a plain statement gives the cells as they are stored, as text", () => {
  expect(plainStatement(exhibit(["total_revenue"], [["730.50"]], { units: ["USD"] }), "en")).toBe(
    "Total revenue: **730.50** USD.",
  );
  expect(plainStatement(exhibit(["note"], [["[a](b) *c*"]]), "en")).toBe("Note: **\\[a\\](b) \\*c\\***.");
  expect(plainStatement(exhibit(["sum"], [[null]]), "zh")).toBe("没有符合条件的记录。");
  expect(plainStatement(planted.exhibits[0], "en")).toBe("N: **6**.");
});

test.each([
  [
    exhibit(["count"], [["6"]], { sql: "SELECT count(*) FROM orders" }),
    "Number of orders: **6**.",
    "订单数量：**6**。",
  ],
  [exhibit(["count"], [["6"]], { sql: "SELECT count(DISTINCT region) FROM orders" }), "Count: **6**.", "数量：**6**。"],
  [
    exhibit(["AVG(price)"], [["25.1666666667"]], {
      sql: "SELECT AVG(price) FROM products",
      stored: [["price"]],
      units: ["USD"],
    }),
    "Average price: about **25.17** USD.",
    "平均价格：约 **25.17** 美元。",
  ],
  [
    topTwo.exhibits[0],
    "Sales by brand:\n\n- Acme: **90**\n- Bolt: **70**",
    "各品牌的销售额：\n\n- Acme：**90**\n- Bolt：**70**",
  ],
  [
    exhibit(["brand", "share_pct"], [["Acme", "25.37"]]),
    "Acme — share pct: **25.37**%.",
    "Acme — 份额百分比：**25.37**%。",
  ],
  [exhibit(["city"], [["Reno"], ["Dallas"]]), "City: **Reno**, **Dallas**.", "城市：**Reno**、**Dallas**。"],
])("a plain statement names its columns in both languages: %#", (result, english, chinese) => {
  expect([plainStatement(result, "en"), plainStatement(result, "zh")]).toEqual([english, chinese]);
});

test("a long result is summed up by its extremes, compared as numbers", () => {
  const rows = ["9", "100", "20", "8.5", "30", "31", "32", "33", "34", "35", "36"].map((sold, n) => [
    `${2020 + n}-01`,
    sold,
  ]);
  expect(plainStatement(exhibit(["month", "sold"], rows), "en")).toBe(
    "Across these 11 rows, the highest figure for sold is **100** (2021-01) and the lowest is **8.5** (2023-01).",
  );
  expect(plainStatement(exhibit(["month", "sold"], rows, { truncated: true }), "en")).not.toContain("highest");
});
