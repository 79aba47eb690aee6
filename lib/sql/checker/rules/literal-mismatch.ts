import { type Column, tableKey } from "@/lib/sources/catalog";
import type { ColumnReference, Expression, Query, TableRelation } from "../../query";
import { quoteText } from "../../quote";
import { words } from "../../words";
import { call, integer, operator, scalar, selectOf } from "../build";
import type { CheckContext } from "../context";
import { isNear, nearestValues } from "../nearest-values";
import { ancestorsOf } from "../parents";
import { firstRow, probe } from "../probe";
import { type Problem, warning } from "../rule";
import { spell } from "../spell";
import { columnOf, expressionsIn } from "../structure";
import { substitution } from "../substitute";
import { matchesSample, type TextTest, textTestsOf } from "../text-tests";

/** Beside one of these that is stored, another is spelt right even if no row has it yet. */
const calendarNames = words(`monday tuesday wednesday thursday friday saturday sunday january february march april may
  june july august september october november december`);
const maxTests = 20;
const maxProbedTexts = 10;

/** A text that the column never holds matches nothing, and the result looks like an honest zero. */
export async function literalMismatch(query: Query, context: CheckContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  const tests = expressionsIn(query).flatMap((node) => textTestsOf(node).map((test) => ({ node, test })));
  for (const { node, test } of tests.slice(0, maxTests)) {
    const [parent] = ancestorsOf(node, query);
    const isAlternative = parent?.kind === "logic" && parent.operator === "or";
    problems.push(...(await checkTest(test, isAlternative, context)));
  }
  return problems;
}

async function checkTest(test: TextTest, isAlternative: boolean, context: CheckContext): Promise<Problem[]> {
  const { relation, column } = test.origin;
  const key = tableKey(relation.table);
  const subject = spell(test.subject, context);
  if (Object.hasOwn(context.grant.tables.get(key)?.masks ?? {}, column.name)) {
    return [
      warning(
        `${subject} is masked for this role, so a test of it says nothing of the real values. Use another column.`,
      ),
    ];
  }
  const sample = column.enumValues
    ? { values: column.enumValues, complete: true }
    : await context.storedValues(key, column.name);
  const isLenient = test.isOptional || (isAlternative && test.operator !== "=");
  const unseen = test.texts
    .filter((text) => text !== "" || !(test.isOptional || isAlternative))
    .filter((text) => !sample?.values.some((value) => matchesSample(test, text, value)));
  const absent = await confirmAbsent(test, unseen.slice(0, maxProbedTexts), context);

  const problems: Problem[] = [];
  for (const text of absent) {
    const word = test.operator === "=" ? text : text.replaceAll("%", "");
    const similar = sample?.complete ? [] : await similarValues(word, relation, column, context);
    const nearest = nearestValues(word, [...(sample?.values ?? []), ...similar]);
    const isWholeTest = absent.length === test.texts.length && !isAlternative;
    const isExcused = (isLenient || calendarNames.has(text.toLowerCase())) && !isWholeTest;
    if (isExcused && !nearest.some((value) => isNear(word, value))) continue;
    const quote = (value: string): string => quoteText(value, context.grant.dialect);
    const fix =
      nearest.length > 0 ? `The nearest stored values are ${nearest.map(quote).join(", ")}.` : "Check the spelling.";
    const match = test.operator === "=" ? "=" : test.operator.toUpperCase();
    problems.push(warning(`No row has ${subject} ${match} ${quote(text)}. ${fix}`));
  }
  return problems;
}

/** The database has the last word: a sample may be stale, and only the database knows the column's collation. */
async function confirmAbsent(test: TextTest, texts: string[], context: CheckContext): Promise<string[]> {
  if (texts.length === 0) return [];
  const { relation, column } = test.origin;
  // PostgreSQL refuses to compare an enum with a text that is not one of its labels.
  if (column.enumValues && context.grant.dialect === "postgres") return texts;
  const subject = substitution(() => storedColumn(relation, column))(test.subject);
  const lookups = texts.map((text) =>
    scalar(firstRow({ from: [relation], where: operator(test.operator, subject, literal(text)) })),
  );
  const [found] = (await probe(selectOf(lookups, {}), context)) ?? [];
  return texts.filter((_, index) => found?.[index] === null);
}

/** For a column of many values: those that share the text's first or last letters. */
async function similarValues(
  text: string,
  relation: TableRelation,
  column: Column,
  context: CheckContext,
): Promise<string[]> {
  const letters = [...text.toLowerCase().replace(/[%_\\]/g, "")];
  if (letters.length < 2) return [];
  const stored = storedColumn(relation, column);
  const length = Math.ceil(letters.length / 2);
  const operands = [letters.slice(0, length), letters.slice(-length)].map((part) =>
    operator("like", call("lower", stored), literal(`%${part.join("")}%`)),
  );
  const where: Expression = { kind: "logic", operator: "or", operands, parenthesised: false };
  const rows = await probe(
    selectOf([stored], { from: [relation], where, distinct: true, limit: integer(200) }),
    context,
  );
  return (rows ?? []).flat().filter((value) => value !== null);
}

function storedColumn(relation: TableRelation, column: Column): ColumnReference {
  return columnOf(relation, relation.table.columns.indexOf(column));
}

function literal(value: string): Expression {
  return { kind: "literal", type: "text", value };
}
