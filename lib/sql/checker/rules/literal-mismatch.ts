import { tableKey } from "@/lib/sources/catalog";
import type { Expression, Query } from "../../query";
import { quoteText } from "../../quote";
import { call, integer, operator, scalar, selectOf, text } from "../build";
import { calendarNames } from "../calendar-names";
import type { CheckContext } from "../context";
import { storedColumnOf } from "../key-columns";
import { isNear, nearestValues } from "../nearest-values";
import { ancestorsOf } from "../parents";
import { firstRow, probe } from "../probe";
import { type Problem, warning } from "../rule";
import { spell } from "../spell";
import { expressionsIn } from "../structure";
import { substitution } from "../substitute";
import { comparedValue, predicateFor, subjectFor, surelyMatches, type TextTest, textTestsOf } from "../text-tests";

type Sample = { values: string[]; complete: boolean };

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
  const { relation, column } = test.column.origin;
  if (Object.hasOwn(context.grant.tables.get(tableKey(relation.table))?.masks ?? {}, column.name)) {
    const name = spell(test.column, context);
    return [warning(`${name} is masked for this role, so a test of it says nothing of the real values.`)];
  }
  const sample = await sampleOf(test, context);
  const unseen = test.texts
    .filter((wanted) => wanted !== "" || !(test.isOptional || isAlternative))
    .filter((wanted) => !sample.values.some((value) => surelyMatches(test, wanted, value)));
  const absent = await confirmAbsent(test, unseen.slice(0, maxProbedTexts), context);

  const isPattern = test.operator === "like" || test.operator === "ilike";
  const matchesNothing = absent.length === test.texts.length && !isAlternative;
  const problems: Problem[] = [];
  for (const wanted of absent) {
    const word = isPattern ? wanted.replaceAll("%", "") : wanted;
    const nearest = nearestValues(word, [
      ...sample.values,
      ...(sample.complete ? [] : await moreValues(test, word, context)),
    ]);
    // Beside a month or a day that is stored, another is spelt right even if no row has it yet.
    const isJustInCase = test.isOptional || (isAlternative && isPattern) || calendarNames.has(word.toLowerCase());
    if (isJustInCase && !matchesNothing && !nearest.some((value) => isNear(word, value))) continue;
    const values = nearest.map((value) => quoteText(value, context.grant.dialect)).join(", ");
    const fix = values ? `The nearest stored values are ${values}.` : "Check the spelling.";
    problems.push(warning(`No row has ${spell(predicateFor(test, wanted), context)}. ${fix}`));
  }
  return problems;
}

async function sampleOf(
  { subject, column: { origin }, operator: symbol }: TextTest,
  context: CheckContext,
): Promise<Sample> {
  const { relation, column } = origin;
  if (symbol === "has" || subjectFor(subject, "") === undefined) return { values: [], complete: false };
  const stored = column.enumValues
    ? { values: column.enumValues, complete: true }
    : await context.storedValues(tableKey(relation.table), column.name);
  const values = stored?.values.flatMap((value) => subjectFor(subject, value) ?? []) ?? [];
  return { values, complete: stored?.complete ?? false };
}

/** The database has the last word: a sample may be stale, and only the database knows the column's collation. */
async function confirmAbsent(test: TextTest, texts: string[], context: CheckContext): Promise<string[]> {
  const { relation, column } = test.column.origin;
  // PostgreSQL refuses to compare an enum with a text that is not one of its labels.
  const isEnumLabel = column.enumValues && test.subject.kind === "column" && context.grant.dialect === "postgres";
  if (texts.length === 0 || isEnumLabel) return texts;
  const lookups = texts.map((wanted) =>
    firstRow({ from: [relation], where: onTable(test, predicateFor(test, wanted)) }),
  );
  const [found] = (await probe(selectOf(lookups.map(scalar), {}), context)) ?? [];
  return texts.filter((_, index) => found?.[index] === null);
}

/** Values that the sample lacks. Of a plain column, which may hold millions, those that share half of the text. */
async function moreValues(test: TextTest, word: string, context: CheckContext): Promise<string[]> {
  const value = onTable(test, comparedValue(test));
  const letters = [...word.toLowerCase().replace(/[%_\\]/g, "")];
  const half = Math.ceil(letters.length / 2);
  const operands = [letters.slice(0, half), letters.slice(-half)].map((part) =>
    operator("like", call("lower", value), text(`%${part.join("")}%`)),
  );
  const isPlain = test.column.origin.column.kind === "text";
  const where: Expression | undefined = isPlain
    ? { kind: "logic", operator: "or", operands, parenthesised: false }
    : undefined;
  const from = [test.column.origin.relation];
  const rows = await probe(selectOf([value], { from, where, distinct: true, limit: integer(200) }), context);
  return (rows ?? []).flat().filter((cell) => cell !== null);
}

/** The expression as it reads on the stored table, past any subquery between. */
function onTable(test: TextTest, expression: Expression): Expression {
  return substitution(() => storedColumnOf(test.column.origin))(expression);
}
