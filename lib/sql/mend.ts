import type { SourceGrant } from "@/lib/access/grant";
import { isOperator } from "./checker/expressions";
import { nameWords } from "./checker/name-words";
import { dropsFraction, expectsFraction } from "./checker/rules/integer-division";
import { expressionsIn, selectsIn } from "./checker/structure";
import { columnEdits } from "./mend-column";
import { type Edit, edited } from "./placeholders";
import type { Operator, Query } from "./query";
import { loadFrontEnd } from "./validator/front-end";
import type { Refusal } from "./validator/refusal";
import type { Span } from "./validator/syntax";
import { validate } from "./validator/validate";
import { nodesIn } from "./walk";
import { words } from "./words";

const mostEdits = 5;
const fractionNames = words("ratio rate per density share proportion fraction percent percentage pct avg average mean");
const datePart = /^(year|quarter|month|day|hour|minute)$/i;

/**
 * Puts right the slips that have only one reading, which saves a model call each. A query that is still refused
 * afterwards comes back as it was written. Like any other text, the result must pass the sandbox to run.
 */
export async function mend(written: string, grant: SourceGrant): Promise<string> {
  const frontEnd = await loadFrontEnd(grant.dialect);
  let sql = written;
  for (let round = 0; round <= mostEdits; round++) {
    const verdict = await validate(sql, grant, { maxRows: 1 });
    if (verdict.ok)
      return hasOnlyFractions(verdict.query, grant) ? edited(sql, exactDivisions(frontEnd.tokens(sql))) : sql;
    if (verdict.refusal.rule === "syntax" || verdict.refusal.rule === "too-large") break;
    const edits = editsFor(verdict.refusal, frontEnd.tokens(sql), grant);
    if (edits.length === 0) break;
    sql = edited(sql, edits);
  }
  return written;
}

function editsFor({ rule, message }: Refusal, tokens: Span[], grant: SourceGrant): Edit[] {
  if (rule === "function" && grant.dialect === "postgres") return extractedDateParts(tokens);
  const name = /"(.+?)"/.exec(message)?.[1];
  const isOfAName = ["unknown-column", "unknown-table", "ambiguous-name"].includes(rule);
  return name && isOfAName ? columnEdits(name, tokens, grant) : [];
}

/** MySQL's `year(x)` is PostgreSQL's `extract(year FROM x)`. */
function extractedDateParts(tokens: Span[]): Edit[] {
  return tokens.flatMap(({ text, start }, at) => {
    const bracket = tokens[at + 1];
    const isCall = datePart.test(text) && bracket?.text === "(";
    return isCall ? { start, end: bracket.end, text: `EXTRACT(${text.toUpperCase()} FROM` } : [];
  });
}

function hasOnlyFractions(query: Query, { dialect }: SourceGrant): boolean {
  const divisions = dialect === "postgres" ? expressionsIn(query).filter((node) => isOperator(node, "/")) : [];
  return divisions.length > 0 && divisions.every((node) => dropsFraction(node, query) && isAFraction(node, query));
}

/** Dividing by a constant may make buckets, and by a stored size whole boxes. Those are left to the checker. */
function isAFraction(division: Operator, query: Query): boolean {
  const [, divisor] = division.operands;
  if (!divisor || divisor.kind === "literal") return false;
  const isStored = nodesIn([divisor]).some((node) => node.kind === "column" && node.relation.kind === "table");
  const isAggregated = nodesIn([divisor]).some((node) => node.kind === "call" && ["count", "sum"].includes(node.name));
  const outputs = selectsIn(query).flatMap((select) => select.outputs);
  const name = outputs.find(({ expression }) => expression === division)?.name ?? "";
  const isNamedSo = nameWords(name).some((word) => fractionNames.has(word));
  return !isStored || isAggregated || isNamedSo || expectsFraction(division, query);
}

function exactDivisions(tokens: Span[]): Edit[] {
  return tokens.filter(({ text }) => text === "/").map(({ start, end }) => ({ start, end, text: "* 1.0 /" }));
}
