import type { Expression, Output, Query, Select, SetOperation, SortKey, Values } from "../query";
import { limits, refuseSize } from "./limits";
import { refuse } from "./refusal";
import { expandStar } from "./resolve-column";
import { bindCtes } from "./resolve-cte";
import { resolveFrom } from "./resolve-from";
import { childScope, deeper, type Field, keyOf, type Scope, spend } from "./scope";
import type { OutputSyntax, QuerySyntax, SelectSyntax, SetSyntax, Term, ValuesSyntax } from "./syntax";

/** Resolves every name in a query as the database would. A recursive CTE learns its columns through `onFirstArm`. */
export function resolveQuery(syntax: QuerySyntax, outer: Scope, onFirstArm?: (arm: Query) => void): Query {
  return deeper(outer.context, () => {
    const { scope, ctes } = bindCtes(syntax, outer);
    const query = resolveBody(syntax, scope, onFirstArm);
    query.ctes = ctes;
    query.limit = syntax.limit?.read(scope);
    query.offset = syntax.offset?.read(scope);
    scope.context.queries.push(query);
    return query;
  });
}

function resolveBody(syntax: QuerySyntax, scope: Scope, onFirstArm?: (arm: Query) => void): Query {
  if (syntax.kind === "select") return resolveSelect(syntax, scope);
  const query = syntax.kind === "set" ? resolveSet(syntax, scope, onFirstArm) : resolveValues(syntax, scope);
  if (syntax.orderBy.length === 0) return query;
  const fields = query.outputs.map(
    ({ name, expression }): Field => ({ name, key: keyOf(name, scope.context), owner: "", read: () => expression }),
  );
  query.orderBy = sortKeys(syntax, query.outputs, childScope(scope, { entries: [], fields }));
  return query;
}

function resolveSet(syntax: SetSyntax, scope: Scope, onFirstArm?: (arm: Query) => void): SetOperation {
  const left = resolveQuery(syntax.left, scope, onFirstArm);
  onFirstArm?.(left);
  const right = resolveQuery(syntax.right, scope);
  const { operator, all } = syntax;
  return { kind: "set", operator, all, left, right, outputs: left.outputs, ctes: [], orderBy: [] };
}

function resolveValues(syntax: ValuesSyntax, scope: Scope): Values {
  const rows = syntax.rows.map((row) => row.map((term) => term.read(scope)));
  const outputs = (rows[0] ?? []).map((expression, index) => ({
    name: `column${index + 1}`,
    expression,
    aliased: false,
  }));
  return { kind: "values", rows, outputs, ctes: [], orderBy: [] };
}

function resolveSelect(syntax: SelectSyntax, outer: Scope): Select {
  const { context } = outer;
  if (syntax.outputs.length > limits.outputs) refuseSize();
  const { items, names } = resolveFrom(syntax.from, outer);
  const scope = childScope(outer, names);
  scope.windows = new Map();
  for (const window of syntax.windows) scope.windows.set(keyOf(window.name, context), window.read(scope));

  const outputs = syntax.outputs.flatMap((output) => resolveOutput(output, scope));
  const seeing = (visible: Output[], first: boolean): Scope =>
    context.grant.dialect === "mysql" ? { ...scope, aliases: { outputs: visible, first } } : scope;
  const late = seeing(outputs, false);
  const groupBy = syntax.groupBy.map((term) =>
    namesColumn(term, scope) ? term.read(scope) : outputOr(term, outputs, late),
  );
  const grouped = groupBy.flatMap((key) =>
    key.kind === "column" ? [{ name: key.name, expression: key, aliased: false }] : [],
  );

  const select: Select = {
    kind: "select",
    ctes: [],
    from: items,
    outputs,
    where: syntax.where?.read(scope),
    groupBy,
    groupingSets: syntax.groupingSets,
    having: syntax.having?.read(seeing([...grouped, ...outputs], true)),
    distinct: syntax.distinct,
    distinctOn: syntax.distinctOn.map((term) => outputOr(term, outputs, late)),
    orderBy: sortKeys(syntax, outputs, late),
  };
  context.selects.push({ select, syntax });
  return select;
}

function resolveOutput(output: OutputSyntax, scope: Scope): Output[] {
  if (output.kind === "star") {
    const fields = expandStar(scope, output.qualifier, output.requalify);
    const outputs = fields.map((field) => ({ name: field.name, expression: field.read(), aliased: false }));
    output.onExpanded?.(outputs.map(({ expression }) => expression));
    return outputs;
  }
  const expression = output.term.read(scope);
  return [{ name: output.alias ?? output.label(expression), expression, aliased: output.alias !== undefined }];
}

function sortKeys(syntax: QuerySyntax, outputs: Output[], scope: Scope): SortKey[] {
  return syntax.orderBy.map(({ term, ...order }) => ({ ...order, expression: outputOr(term, outputs, scope) }));
}

function namesColumn(term: Term, scope: Scope): boolean {
  if (term.name === undefined) return false;
  const key = keyOf(term.name, scope.context);
  spend(scope.context, scope.fields.length);
  const matches = scope.fields.filter((field) => field.key === key).length;
  // MySQL lets an output settle which of two columns is meant.
  return scope.context.grant.dialect === "mysql" ? matches === 1 : matches > 0;
}

function outputOr(term: Term, outputs: Output[], scope: Scope): Expression {
  if (term.position !== undefined) {
    const output = outputs[term.position - 1];
    return output?.expression ?? refuse("unknown-column", `Position ${term.position} is not in the select list.`);
  }
  if (term.name === undefined) return term.read(scope);
  const key = keyOf(term.name, scope.context);
  scope.context.mentioned.add(key);
  spend(scope.context, outputs.length);
  return outputs.find((output) => keyOf(output.name, scope.context) === key)?.expression ?? term.read(scope);
}
