import { expect, it } from "vitest";
import { bindParameters, parametersOf } from "./parameters";

it("finds no parameter in a cast, a slice or a dollar-quoted string", async () => {
  const sql = "SELECT a::int, tags[1:n], $$:no$$, E'\\':no', ARRAY[:first], :second::text";
  expect(await parametersOf(sql, "postgres")).toEqual(["first", "second"]);
});

it("writes each type as its literal", async () => {
  const values = { n: { type: "integer", value: "-1" }, day: { type: "date", value: "2024-02-29" } };
  expect(await bindParameters("SELECT 1-:n, :day, DATE :day", values, "mysql")).toBe(
    "SELECT 1- (-1), DATE '2024-02-29', DATE '2024-02-29'",
  );
});

it("does not let a value join the string before it", async () => {
  const values = { x: { type: "text", value: "\\" } };
  expect(await bindParameters("SELECT E:x", values, "postgres")).toBe("SELECT E '\\'");
  await expect(bindParameters("SELECT E'a'\n:x", values, "postgres")).rejects.toMatchObject({ code: "invalid" });
});

it.each([
  ["integer", "1 OR true"],
  ["integer", "1.5"],
  ["number", "1e"],
  ["date", "2023-02-29"],
  ["text", "a\0"],
])("refuses the %s %j", async (type, value) => {
  await expect(bindParameters("SELECT :x", { x: { type, value } }, "postgres")).rejects.toMatchObject({
    code: "invalid",
  });
});

it("refuses a parameter with no value", async () => {
  await expect(bindParameters("SELECT :constructor", {}, "mysql")).rejects.toThrow(/has no value/);
});
