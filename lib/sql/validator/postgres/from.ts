import type { JoinExpr, Node, RangeTableSample, RangeVar } from "libpg-query";
import type { Join } from "../../query";
import { checkDepth } from "../limits";
import { unsupported } from "../refusal";
import type { FromSyntax, JoinSyntax, TableSyntax } from "../syntax";
import { termOf } from "./expression";
import { aliasOf, namesOf, replaceNode } from "./names";
import { parseSelect, selectOf } from "./parse";
import { querySyntax } from "./query";
import type { Source } from "./source";
import { functionSyntax } from "./table-function";

const outerJoins: Record<string, Join["type"]> = { JOIN_LEFT: "left", JOIN_RIGHT: "right", JOIN_FULL: "full" };

export function fromSyntax(node: Node | undefined, source: Source, depth: number): FromSyntax {
  checkDepth(depth);
  if (!node) unsupported("This FROM clause");
  if ("RangeVar" in node) return tableSyntax(node.RangeVar, node);
  if ("JoinExpr" in node) return joinSyntax(node.JoinExpr, source, depth);
  if ("RangeFunction" in node) return functionSyntax(node.RangeFunction, source);
  if ("RangeTableSample" in node) return sampleSyntax(node.RangeTableSample, node);
  if (!("RangeSubselect" in node))
    unsupported("XMLTABLE or JSON_TABLE", "Use jsonb_to_recordset or jsonb_array_elements.");
  const { subquery, lateral = false, alias } = node.RangeSubselect;
  return { kind: "derived", query: querySyntax(selectOf(subquery), source, depth + 1), lateral, alias: aliasOf(alias) };
}

/** `holder` is the node that the policy's subquery takes the place of. */
function tableSyntax(table: RangeVar, holder: Node): TableSyntax {
  return {
    kind: "table",
    path: [table.catalogname, table.schemaname, table.relname].filter((part) => part !== undefined),
    alias: aliasOf(table.alias),
    only: !table.inh,
    qualify(schema) {
      table.schemaname = schema;
    },
    replace(sql, aliasname) {
      const subquery = { SelectStmt: parseSelect(sql) };
      replaceNode(holder, { RangeSubselect: { subquery, alias: { ...table.alias, aliasname } } });
    },
  };
}

function sampleSyntax({ relation, method, args = [], repeatable }: RangeTableSample, holder: Node): TableSyntax {
  const name = namesOf(method).join(".");
  if (!relation || !("RangeVar" in relation) || !["system", "bernoulli"].includes(name)) {
    unsupported("This sampling method", "Use TABLESAMPLE SYSTEM or BERNOULLI.");
  }
  const seed = repeatable ? ` REPEATABLE (${numberOf(repeatable)})` : "";
  return {
    ...tableSyntax(relation.RangeVar, holder),
    sample: `TABLESAMPLE ${name} (${args.map(numberOf).join(", ")})${seed}`,
  };
}

function numberOf(node: Node): string {
  const { ival, fval } = "A_Const" in node ? node.A_Const : {};
  return ival ? String(ival.ival ?? 0) : (fval?.fval ?? unsupported("Anything but a number in TABLESAMPLE"));
}

function joinSyntax(join: JoinExpr, source: Source, depth: number): JoinSyntax {
  const hasCondition = join.quals || join.usingClause || join.isNatural;
  return {
    kind: "join",
    type: outerJoins[join.jointype ?? ""] ?? (hasCondition ? "inner" : "cross"),
    left: fromSyntax(join.larg, source, depth + 1),
    right: fromSyntax(join.rarg, source, depth + 1),
    on: join.quals && termOf(join.quals, source),
    natural: join.isNatural ?? false,
    using: namesOf(join.usingClause),
    alias: aliasOf(join.alias),
    usingAlias: join.join_using_alias?.aliasname,
  };
}
