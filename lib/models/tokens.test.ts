import { expect, test } from "vitest";
import { estimateTokens, fewestTokens } from "./tokens";

// The counts are those of Qwen's tokenizer.
test.each([
  ["What was the total revenue of each region in the last three months?", 14],
  ["2016年考生人数和录取人数分别有多少？", 13],
  ["SELECT customer_id, sum(total) FROM public.orders GROUP BY 1", 14],
  ["17 | 2026-03-14 | 20987.64 | Warehouse A | 华东", 31],
])("%j lies between the bounds", (text, tokens) => {
  expect(fewestTokens(text)).toBeLessThanOrEqual(tokens);
  expect(estimateTokens(text)).toBeGreaterThanOrEqual(tokens);
  expect(estimateTokens(text)).toBeLessThan(tokens * 2);
});
