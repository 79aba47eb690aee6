import type { SourceGrant, TableGrant } from "@/lib/access/grant";
import type { Cte, Expression, Output, Query, Select, TableRelation, Window } from "../query";
import { checkDepth, limits, refuseSize } from "./limits";
import { refuse } from "./refusal";
import type { CteSyntax, Requalify, SelectSyntax, TableSyntax } from "./syntax";

/** The names that can be seen at one place in a query. */
export type Scope = Names & {
  context: Context;
  parent?: Scope;
  ctes?: Map<string, CteBinding>;
  windows?: Map<string, Window>;
  /** On MySQL, the outputs that an expression may name, and whether they come before the columns. */
  aliases?: { outputs: Output[]; first: boolean };
};

export type Names = {
  /** What can stand before a dot. */
  entries: Entry[];
  /** What a bare name or `*` finds. */
  fields: Field[];
};

export type Entry = { name: string; fields: Field[]; use?: TableUse };

/** `key` is the name as the dialect compares it. */
export type Field = { name: string; key: string; owner: string; use?: TableUse; read(): Expression };

/** One mention of a stored table. */
export type TableUse = {
  syntax: TableSyntax;
  relation: TableRelation;
  grant: TableGrant;
  /** The positions of the columns that the query reads. */
  read: Set<number>;
  references: { parts: number; requalify: Requalify }[];
  /** Whether its name alone would not tell it from another table once it is a subquery. */
  needsOwnAlias: boolean;
};

export type CteBinding = {
  syntax: CteSyntax;
  scope: Scope;
  started: boolean;
  finished: boolean;
  /** Until it is finished, this has the query's first arm: all that a recursive mention needs. */
  cte?: Cte;
  mentions: TableSyntax[];
};

/** What resolving one statement has found so far. */
export type Context = {
  grant: SourceGrant;
  uses: TableUse[];
  ctes: CteBinding[];
  queries: Query[];
  selects: { select: Select; syntax: SelectSyntax }[];
  /** Every name that the text gives to or asks of a relation or column, as the dialect compares it. */
  mentioned: Set<string>;
  depth: number;
  steps: number;
};

export function rootScope(grant: SourceGrant): Scope {
  const context: Context = {
    grant,
    uses: [],
    ctes: [],
    queries: [],
    selects: [],
    mentioned: new Set(),
    depth: 0,
    steps: 0,
  };
  return { context, entries: [], fields: [] };
}

export function childScope(parent: Scope, names: Names = { entries: [], fields: [] }): Scope {
  return { context: parent.context, parent, entries: names.entries, fields: names.fields };
}

/** PostgreSQL's parser has already folded what it folds. MySQL ignores the case of columns and CTEs. */
export function keyOf(name: string, context: Context): string {
  return context.grant.dialect === "mysql" ? name.toLowerCase() : name;
}

/** For the names of tables, schemas and aliases. */
export function isSameName(left: string, right: string | undefined, grant: SourceGrant): boolean {
  return left === right || (grant.ignoresTableCase === true && left.toLowerCase() === right?.toLowerCase());
}

export function namedWindow(name: string, scope: Scope): Window {
  const window = scope.windows?.get(keyOf(name, scope.context)) ?? refuse("syntax", `There is no window "${name}".`);
  // Every later walk of the picture visits the window's keys again for this mention.
  spend(scope.context, 10 * (window.partitionBy.length + window.orderBy.length + window.frame.length));
  return window;
}

export function mergeNames(left: Names, right: Names, context: Context): Names {
  spend(context, left.fields.length + right.fields.length + left.entries.length + right.entries.length);
  return { entries: left.entries.concat(right.entries), fields: left.fields.concat(right.fields) };
}

export function spend(context: Context, steps: number): void {
  context.steps += steps;
  if (context.steps > limits.steps) refuseSize();
}

export function deeper<T>(context: Context, work: () => T): T {
  checkDepth(++context.depth);
  const result = work();
  context.depth--;
  return result;
}
