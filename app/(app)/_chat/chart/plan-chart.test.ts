import { expect, test } from "vitest";
import { shortLabels } from "./chart-layout";
import { planChart } from "./plan-chart";

/** `plan("region:text total:numeric", "North|1", …)` */
function plan(header, ...lines) {
  return planChart(result(header, lines));
}

function result(header, lines) {
  const columns = header.split(" ").map((column) => ({ name: column.split(":")[0], type: column.split(":")[1] }));
  const rows = lines.map((line) => line.split("|").map((cell) => (cell === "NULL" ? null : cell)));
  return { columns, rows, truncated: false };
}

const months = ["01", "02", "03", "04", "05"];
const many = (count, line) => Array.from({ length: count }, (_, index) => line(index));

test.each([
  ["figure", "revenue:numeric", ["730.50"]],
  ["figure", "warehouse:text", ["Warehouse A"]],
  ["bar", "region:text total:numeric", ["North|1", "South|2"]],
  ["bar", "rating:int4 reviews:int8", ["1|20", "2|30", "3|10"]],
  ["bar", "year:int4 total:numeric", ["2023|5", "2024|7"]],
  ["pie", "channel:text share:numeric", ["web|0.7", "shop|0.3"]],
  ["bar", "channel:text return_percent:numeric", ["web|5.19", "shop|4.77"]],
  ["area", "month:date total:numeric", months.map((month) => `2024-${month}-01|5`)],
  ["area", "月份:text 销售额:numeric", months.map((month) => `2024-${month}|5`)],
  ["line", "day:timestamp sold:int8 returned:int8", months.map((day) => `2024-01-${day} 00:00:00|5|2`)],
  ["scatter", "price:numeric weight:float8", ["1.5|2", "1.5|3", "4|1"]],
])("a %s is drawn first for %s", (kind, header, lines) => {
  expect(plan(header, ...lines)).toMatchObject({ leads: true, kinds: expect.arrayContaining([kind]) });
  expect(plan(header, ...lines).kinds[0]).toBe(kind);
});

test.each([
  ["no rows", "n:int8", []],
  ["only text", "name:text city:text", ["Ann|Oslo", "Bo|Rome"]],
  ["only a key to measure", "customer_id:int4 name:text", ["1|Ann", "2|Bo"]],
  ["labels that repeat", "region:text total:numeric", ["North|1", "North|2"]],
  ["pairs that repeat", "month:date region:text n:int8", ["2024-01-01|N|1", "2024-01-01|N|2"]],
  ["a masked measure", "name:text salary:numeric", ["Ann|***", "Bo|***"]],
  ["too many bars", "name:text n:int8", many(101, (index) => `n${index}|1`)],
])("there is no chart for %s", (_, header, lines) => {
  expect(plan(header, ...lines)).toBeUndefined();
});

test("a second label becomes series, in time order, with gaps left as gaps", () => {
  const lines = ["2024-02-01|North|3", "2024-01-01|North|1", "2024-01-01|South|2"];
  expect(plan("month:date region:text total:numeric", ...lines)).toMatchObject({
    labels: ["2024-01-01", "2024-02-01"],
    measure: "total",
    series: [
      { name: "North", cells: ["1", "3"] },
      { name: "South", cells: ["2", null] },
    ],
  });
});

test("a name is preferred to its id, and a measure of another scale starts hidden", () => {
  expect(plan("id:int4 name:text orders:int8 revenue:numeric", "7|Ann|2|900", "3|Bo|4|800")).toMatchObject({
    labels: ["Ann", "Bo"],
    series: [
      { name: "orders", hidden: true },
      { name: "revenue", hidden: false },
    ],
  });
});

test("a pie is not offered for a cut result or for losses", () => {
  const whole = result("region:text total:numeric", ["North|1", "South|2"]);
  expect(planChart(whole).kinds).toContain("pie");
  expect(planChart({ ...whole, truncated: true }).kinds).not.toContain("pie");
  expect(plan("region:text total:numeric", "North|-1", "South|2").kinds).not.toContain("pie");
});

test.each([
  ["n:int8", "9007199254740993", "9,007,199,254,740,993"],
  ["n:numeric", "-12345678901234567.89", "-12,345,678,901,234,567.89"],
  ["n:numeric", "146.1000000000000000", "146.10"],
  ["n:numeric", "0.00012000", "0.00012"],
  ["n:int8", "1000", "1,000"],
  ["year:int4", "2024", "2024"],
  ["locker:text", "00731", "00731"],
])("the figure %s %s keeps its value", (header, cell, shown) => {
  expect(plan(header, cell).series[0].cells).toEqual([shown]);
});

test("an axis drops only what all of its labels share", () => {
  const labels = (...times) => shortLabels(plan("at:timestamptz n:int8", ...times.map((time) => `${time}|1`)));
  expect(labels("2024-01-01 00:00:00+00", "2024-02-01 00:00:00+00")).toEqual(["2024-01", "2024-02"]);
  expect(labels("2024-01-01 00:00:00+00", "2024-01-02 00:00:00+00")).toEqual(["2024-01-01", "2024-01-02"]);
});
