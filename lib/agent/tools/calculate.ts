import type Decimal from "decimal.js";
import jsep from "jsep";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { Exact, figuresIn, numberIn } from "../grounding/figures";
import { evidenceOf } from "../grounding/gather-evidence";
import { isInTexts } from "../grounding/support";
import { previewRows } from "../prompts/preview";
import { sharesValues, type Work } from "../work";
import { recordedTool } from "./agent-tool";

const operations: Record<string, (left: Decimal, right: Decimal) => Decimal> = {
  "+": (left, right) => left.plus(right),
  "-": (left, right) => left.minus(right),
  "*": (left, right) => left.times(right),
  "/": (left, right) => left.div(right),
};

// What it takes to make a percentage, a mean of two, or a rate by the day, week, month or hour.
const conversions = new Set(["1", "2", "4", "7", "12", "24", "60", "100", "365", "1000", "10000"]);

export const calculate = recordedTool({
  name: "calculate",
  description: "Exact arithmetic on figures that you were given: + - * / and brackets.",
  schema: z.object({ expression: z.string().max(500) }),
  async run({ expression }, { work }) {
    const operands: string[] = [];
    const value = evaluate(parse(expression), operands);
    if (!value.isFinite()) throw new AppError("invalid", "That divides by zero.");
    // Otherwise any figure could be made into evidence by adding nought to it.
    const given = operands.filter((operand) => isGiven(operand, work));
    const invented = operands.find(
      (operand) => !given.includes(operand) && !(given.length > 0 && conversions.has(operand)),
    );
    if (invented)
      throw new AppError("invalid", `${invented} is not a figure from a result, a passage or the question.`);
    if (operands.length < 2) throw new AppError("invalid", "There is nothing to calculate.");
    const text = value.toDecimalPlaces(10).toFixed();
    // Nor does multiplying by one make evidence of a figure that the question only claims.
    if (!operands.some((operand) => value.eq(operand)))
      work.replies.push({ tool: "calculate", input: expression, text });
    return { text };
  },
});

function parse(expression: string): jsep.Expression {
  try {
    return jsep(expression.replace(/(?<=\d),(?=\d{3})/g, ""));
  } catch {
    throw notArithmetic();
  }
}

function evaluate(expression: jsep.Expression, operands: string[]): Decimal {
  const node = expression as jsep.CoreExpression;
  if (node.type === "Literal" && typeof node.value === "number") {
    operands.push(node.raw);
    return new Exact(node.raw);
  }
  if (node.type === "UnaryExpression" && node.operator === "-") return evaluate(node.argument, operands).neg();
  const operation = node.type === "BinaryExpression" && operations[node.operator];
  if (node.type !== "BinaryExpression" || !operation) throw notArithmetic();
  return operation(evaluate(node.left, operands), evaluate(node.right, operands));
}

function isGiven(operand: string, work: Work): boolean {
  const { exhibits, texts, questions, background } = evidenceOf(work);
  const [figure] = figuresIn(operand);
  if (!figure || figure.end < operand.length) return false;
  // Whether a guess is accepted would tell the model what a result holds that it may not see.
  const seen = exhibits.filter(({ result }) => sharesValues(work, result.source));
  // A figure inside a text is whatever its writer chose to put there.
  const cells = seen.flatMap(({ result }) =>
    result.rows
      .slice(0, previewRows)
      .flatMap((row) => row.filter((cell, column) => numberIn(cell ?? "") && !result.outputs[column]?.constant)),
  );
  const rowCounts = seen.flatMap(({ result: { rows, truncated } }) =>
    truncated || rows.length < 2 ? [] : rows.length,
  );
  const passages = work.passages.map(({ text }) => text);
  const known = [[...cells, ...rowCounts].join("; "), ...texts, ...questions, ...background, ...passages];
  return isInTexts(figure, known);
}

function notArithmetic(): AppError {
  return new AppError("invalid", "Use only numbers, + - * / and brackets.");
}
