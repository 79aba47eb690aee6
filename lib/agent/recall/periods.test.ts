import { expect, test } from "vitest";
import { periodsIn } from "./periods";

const spans = (question: string, today = "2031-04-10", fiscalStart = 1) =>
  periodsIn(question, today, fiscalStart).map(({ from, until }) => `${from} ${until}`);

test.each([
  ["Sales year to date", "2031-01-01 2031-04-11"],
  ["今年以来的销售额", "2031-01-01 2031-04-11"],
  ["What did customer 1 spend in the last three months?", "2031-01-11 2031-04-11"],
  ["最近三个月的订单", "2031-01-11 2031-04-11"],
  ["orders in the past 7 days", "2031-04-04 2031-04-11"],
  ["revenue last month", "2031-03-01 2031-04-01"],
  ["上个月的销售额", "2031-03-01 2031-04-01"],
  ["去年的销售额", "2030-01-01 2031-01-01"],
  ["this quarter", "2031-04-01 2031-07-01"],
  ["last week", "2031-03-31 2031-04-07"],
  ["yesterday", "2031-04-09 2031-04-10"],
  ["sales in March", "2031-03-01 2031-04-01"],
  ["sales in June", "2030-06-01 2030-07-01"],
  ["sales in March last year", "2030-03-01 2030-04-01"],
  ["sales in March 2024", "2024-03-01 2024-04-01"],
  ["3月的销售额", "2031-03-01 2031-04-01"],
  ["2024年12月的销售额", "2024-12-01 2025-01-01"],
  ["Q2 2030", "2030-04-01 2030-07-01"],
  ["2030年第三季度", "2030-07-01 2030-10-01"],
  ["revenue in 2023", "2023-01-01 2024-01-01"],
])("%s", (question, span) => expect(spans(question)).toEqual([span]));

test.each(["What is the last name of customer 2024?", "May I see the top 3 brands?", "日本的销售额", "成本日报"])(
  "no period in: %s",
  (question) => expect(spans(question)).toEqual([]),
);

test("the fiscal year moves the year to date", () => {
  expect(spans("YTD revenue", "2031-04-10", 7)).toEqual(["2030-07-01 2031-04-11"]);
  expect(spans("FY2031", "2031-04-10", 7)).toEqual(["2030-07-01 2031-07-01"]);
  expect(spans("last fiscal year", "2031-04-10", 7)).toEqual(["2029-07-01 2030-07-01"]);
});

test("同比 and 环比 add the period to compare with", () => {
  expect(spans("2031年3月销售额的同比和环比")).toEqual([
    "2031-03-01 2031-04-01",
    "2030-03-01 2030-04-01",
    "2031-02-01 2031-03-01",
  ]);
  expect(spans("销售额环比", "2031-01-05")).toEqual(["2030-12-01 2031-01-01", "2030-11-01 2030-12-01"]);
});

test("a month back from the end of a long month stays in the month before", () => {
  expect(spans("the last month", "2031-03-30")).toEqual(["2031-02-28 2031-03-31"]);
});
