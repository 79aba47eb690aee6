import { expect, test } from "vitest";
import { isLooping } from "./is-looping";

test.each([
  [`SELECT 1 WHERE a IN (${"'Dishes', ".repeat(30)}'Dis`, true],
  ["This query joins the two tables on their keys, and counts the rows. ".repeat(5), true],
  [`SELECT ${"REPLACE(".repeat(12)}`, false],
  [Array.from({ length: 60 }, (_, month) => `sum(CASE WHEN m = ${month} THEN a END), `).join(""), false],
])("%#", (text, expected) => expect(isLooping(text)).toBe(expected));
