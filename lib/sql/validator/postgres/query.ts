import type { CommonTableExpr, Node, ResTarget, SelectStmt } from "libpg-query";
import { checkDepth } from "../limits";
import { refuse, unsupported } from "../refusal";
import type { CteSyntax, OutputSyntax, QueryClauses, QuerySyntax, SelectSyntax, Term } from "../syntax";
import { readWindow, sortSyntax } from "./call";
import { termOf } from "./expression";
import { fromSyntax } from "./from";
import { takeFromGroup } from "./group-value";
import { itemsOf, labelOf, nameNodes, namesOf, requalifier, starQualifier } from "./names";
import { selectOf } from "./parse";
import type { Source } from "./source";
import { starColumns } from "./written-nodes";

const setOperators = { SETOP_UNION: "union", SETOP_INTERSECT: "intersect", SETOP_EXCEPT: "except" } as const;

export function querySyntax(select: SelectStmt, source: Source, depth: number): QuerySyntax {
  checkDepth(depth);
  if (select.intoClause) refuse("not-a-select", "SELECT INTO writes a table, which is not allowed.");
  if (select.lockingClause)
    refuse("not-a-select", "Locking rows is not allowed.", "Leave out FOR UPDATE or FOR SHARE.");

  const clauses: QueryClauses = {
    ctes: (select.withClause?.ctes ?? []).map((node) =>
      "CommonTableExpr" in node ? cteSyntax(node.CommonTableExpr, source, depth) : unsupported("This WITH clause"),
    ),
    recursive: select.withClause?.recursive ?? false,
    orderBy: (select.sortClause ?? []).map((node) => sortSyntax(node, source)),
    limit: select.limitCount && termOf(select.limitCount, source),
    offset: select.limitOffset && termOf(select.limitOffset, source),
  };
  if (select.larg && select.rarg && select.op && select.op !== "SETOP_NONE") {
    const left = querySyntax(select.larg, source, depth + 1);
    const right = querySyntax(select.rarg, source, depth + 1);
    return { kind: "set", operator: setOperators[select.op], all: select.all ?? false, left, right, ...clauses };
  }
  if (select.valuesLists) {
    const rows = select.valuesLists.map((row) => itemsOf(row).map((node) => termOf(node, source)));
    return { kind: "values", rows, ...clauses };
  }
  return selectSyntax(select, clauses, source, depth);
}

function selectSyntax(select: SelectStmt, clauses: QueryClauses, source: Source, depth: number): SelectSyntax {
  // A plain DISTINCT is a list of one empty node.
  const distinctOn = (select.distinctClause ?? []).filter((node) => Object.keys(node).length > 0);
  return {
    kind: "select",
    from: (select.fromClause ?? []).map((node) => fromSyntax(node, source, depth + 1)),
    outputs: (select.targetList ?? []).map((node) =>
      "ResTarget" in node ? outputSyntax(node.ResTarget, source) : unsupported("This select list"),
    ),
    where: select.whereClause && termOf(select.whereClause, source),
    groupBy: (select.groupClause ?? []).flatMap((node) => groupTerms(node, source, false)),
    groupingSets: select.groupClause?.some((node) => "GroupingSet" in node) ?? false,
    having: select.havingClause && termOf(select.havingClause, source),
    distinct: select.distinctClause !== undefined && distinctOn.length === 0,
    distinctOn: distinctOn.map((node) => termOf(node, source)),
    windows: (select.windowClause ?? []).map((node) => {
      if (!("WindowDef" in node)) unsupported("This WINDOW clause");
      return {
        name: node.WindowDef.name ?? "",
        read: (scope) => readWindow(node.WindowDef, node.WindowDef.refname, scope, source),
      };
    }),
    addGroupKey(relation, column) {
      const last: Node[] = column === undefined ? [{ A_Star: {} }] : nameNodes([column]);
      select.groupClause?.push({ ColumnRef: { fields: [...nameNodes([relation]), ...last] } });
    },
    takeFromGroup: (references, nameOf) => takeFromGroup(select, references, nameOf),
    ...clauses,
  };
}

function cteSyntax(cte: CommonTableExpr, source: Source, depth: number): CteSyntax {
  const { search_clause: search, cycle_clause: cycle } = cte;
  const marks = [cycle?.cycle_mark_value, cycle?.cycle_mark_default];
  if (marks.some((mark) => mark && !("A_Const" in mark))) unsupported("A typed value in CYCLE");
  const added = [search?.search_seq_column, cycle?.cycle_mark_column, cycle?.cycle_path_column].filter(
    (name) => name !== undefined,
  );
  const query = querySyntax(selectOf(cte.ctequery), source, depth + 1);
  return { name: cte.ctename ?? "", columns: namesOf(cte.aliascolnames), added, query };
}

function outputSyntax(target: ResTarget, source: Source): OutputSyntax {
  const { val, name } = target;
  const reference = val && "ColumnRef" in val ? val.ColumnRef : undefined;
  const qualifier = reference && starQualifier(reference);
  if (reference && qualifier) {
    return {
      kind: "star",
      qualifier,
      requalify: requalifier(reference),
      onExpanded: (columns) => starColumns.set(target, columns),
    };
  }
  return { kind: "term", term: termOf(val, source), alias: name, label: (expression) => labelOf(val, expression) };
}

function groupTerms(node: Node, source: Source, inGroupingSet: boolean): (Term & { inGroupingSet: boolean })[] {
  if ("GroupingSet" in node) return (node.GroupingSet.content ?? []).flatMap((item) => groupTerms(item, source, true));
  if ("RowExpr" in node && node.RowExpr.row_format === "COERCE_IMPLICIT_CAST") {
    return (node.RowExpr.args ?? []).flatMap((item) => groupTerms(item, source, inGroupingSet));
  }
  return [{ ...termOf(node, source), inGroupingSet }];
}
