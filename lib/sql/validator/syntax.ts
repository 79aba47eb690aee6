import type { ColumnReference, Expression, Join, Relation, SetOperation, SortKey, Window } from "../query";
import type { Context, Scope } from "./scope";

/**
 * What a front end hands to the resolver: the clauses of a query, with each expression left unread until its scope is
 * known, and with the means to change the statement where the policy has to.
 */
export type QuerySyntax = SelectSyntax | SetSyntax | ValuesSyntax;

export type Term = {
  read(scope: Scope): Expression;
  /** Set if the term is one bare name, or one whole number: either may stand for an output. */
  name?: string;
  position?: number;
};

/** Replaces whatever stands before a column's name, or the name itself if it stands for a whole row. */
export type Requalify = (qualifier: string[], isWholeRow?: boolean) => void;

export type SortSyntax = Omit<SortKey, "expression"> & { term: Term };
/** `added` are the columns of PostgreSQL's SEARCH and CYCLE, which come after the query's own. */
export type CteSyntax = {
  name: string;
  columns: string[];
  added?: string[];
  query: QuerySyntax;
  rename?(name: string): void;
};

export type QueryClauses = {
  ctes: CteSyntax[];
  recursive: boolean;
  orderBy: SortSyntax[];
  limit?: Term;
  offset?: Term;
};

export type OutputSyntax =
  | { kind: "star"; qualifier: string[]; requalify: Requalify; onExpanded?(columns: Expression[]): void }
  | { kind: "term"; term: Term; alias?: string; label(expression: Expression): string };

export type SelectSyntax = QueryClauses & {
  kind: "select";
  from: FromSyntax[];
  outputs: OutputSyntax[];
  where?: Term;
  groupBy: (Term & { inGroupingSet?: boolean })[];
  groupingSets: boolean;
  having?: Term;
  distinct: boolean;
  distinctOn: Term[];
  windows: { name: string; read(scope: Scope): Window }[];
  /** With no column, the whole row. Left out where the engine needs no such repair. */
  addGroupKey?(relation: string, column?: string): void;
  /** For the columns that cannot be a group key. `nameOf` gives a relation's name in the text that runs. */
  takeFromGroup?(references: Set<ColumnReference>, nameOf: (relation: Relation) => string): void;
};

export type SetSyntax = QueryClauses &
  Pick<SetOperation, "kind" | "operator" | "all"> & { left: QuerySyntax; right: QuerySyntax };
export type ValuesSyntax = QueryClauses & { kind: "values"; rows: Term[][] };

export type FromSyntax = TableSyntax | DerivedSyntax | FunctionSyntax | JoinSyntax;
export type Alias = { name: string; columns: string[] };

export type TableSyntax = {
  kind: "table";
  path: string[];
  alias?: Alias;
  /** PostgreSQL's ONLY, and its TABLESAMPLE clause as text: both have to move into the policy's subquery. */
  only?: boolean;
  sample?: string;
  qualify(schema: string): void;
  replace(subquery: string, alias: string): void;
  renameCte?(name: string): void;
};

export type DerivedSyntax = { kind: "derived"; query: QuerySyntax; lateral: boolean; alias?: Alias };

export type FunctionSyntax = {
  kind: "function";
  read(scope: Scope): { name: string; columns: string[]; calls: Expression[] };
};

export type JoinSyntax = {
  kind: "join";
  type: Join["type"];
  left: FromSyntax;
  right: FromSyntax;
  on?: Term;
  natural: boolean;
  using: string[];
  alias?: Alias;
  usingAlias?: string;
};

/** A token's place in the text, in UTF-16 units. Comments are not tokens. */
export type Span = { text: string; start: number; end: number };

export type Statement = {
  syntax: QuerySyntax;
  /** Lowers the outermost limit to `rows`, where the text can say so. */
  limit(rows: number): void;
  /** The text with every change made, after it has been read again and found to be the same query. */
  print(): string;
};

export type FrontEnd = {
  tokens(sql: string): Span[];
  parse(sql: string): Statement;
  /** Keeps the labels of filtered tables' enums from being guessed. Left out where a wrong label is no error. */
  hideLabels?(context: Context): void;
};
