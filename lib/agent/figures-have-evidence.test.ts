import { expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { runSql } from "@/e2e/support/scripted-model";
import { withShop } from "@/e2e/support/shop";

const count = runSql("SELECT count(*) FROM products");

describeWith("postgres", "a figure without evidence", () => {
  const shop = withShop();
  const answerTo = async (question, replies) => {
    const { text, choices } = await shop.ask(await shop.member({ "public.products": {} }), question, replies);
    return [text, ...(choices ?? [])].join("\n");
  };

  test("is what these cases leave out, since the same words pass with the true one", async () => {
    expect(await answerTo("How many products?", [count, "There are 6 products."])).toBe("There are 6 products.");
  });

  test.each([
    ["an answer", "How many products?", [count, "There are 4821 products."]],
    ["an answer that takes it from the question", "We have 4821 products, right?", [count, "There are 4821 products."]],
    [
      "an answer that selects it as a constant",
      "How many products and orders?",
      [runSql("SELECT count(*) AS products, 4821 AS orders FROM products"), "There are 6 products and 4821 orders."],
    ],
    [
      "a refusal that takes it from the question",
      "We have 4821 orders, right?",
      [{ tool: "decline", input: { reason: "There are 4821 orders." } }],
    ],
    ["a refusal", "How many orders?", [{ tool: "decline", input: { reason: "I only know that there are 4821." } }]],
    [
      "a question back",
      "How many products?",
      [{ tool: "ask_user", input: { question: "Of the 4821 products, which?", choices: ["All 4821", "Tools"] } }],
    ],
  ])("does not reach the asker in %s", async (_, question, replies) => {
    expect(await answerTo(question, replies)).not.toMatch(/4,?821/);
  });
});
