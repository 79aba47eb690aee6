import type { Join } from "../../query";
import { quoteName } from "../../quote";
import { checkDepth } from "../limits";
import { unsupported } from "../refusal";
import type { Alias, FromSyntax, JoinSyntax, TableSyntax } from "../syntax";
import type { Atom, Path } from "./atoms";
import { nodeTerm } from "./expression";
import { keyword, namesIn, unreadable } from "./items";
import { claim, type FromNode, parseOutline, type Reading } from "./outline";
import { isQuery, querySyntax } from "./query";

/** The parser gives a flat list, in which an item that is joined to those before it says so. */
export function fromSyntax(nodes: FromNode[] | null, reading: Reading, depth: number): FromSyntax[] {
  if (nodes === null || isDual(nodes, reading)) return [];
  const items: FromSyntax[] = [];
  let joins = 0;
  for (const node of nodes) {
    checkDepth(depth + (node.join ? ++joins : 0));
    const item = itemSyntax(node, reading, depth);
    const left = node.join ? items.pop() : undefined;
    items.push(left ? joinSyntax(left, item, node, reading) : item);
  }
  return items;
}

export function aliasOf(atom: Atom, mayNameColumns: boolean): Alias {
  if (atom.kind === "call" && atom.group && mayNameColumns && !atom.over && !atom.within) {
    return { name: aliasOf(atom.path, false).name, columns: namesIn(atom.group) };
  }
  const [token, more] = "tokens" in atom ? atom.tokens : [];
  if (!token || more || !["word", "name", "text"].includes(token.kind)) return unreadable([token, more]);
  token.out = quoteName(token.value, "mysql");
  return { name: token.value, columns: [] };
}

function isDual([node, more]: FromNode[], reading: Reading): boolean {
  const atom = reading.atoms.get(node?.table ?? "");
  if (more || node?.as || atom?.kind !== "path" || atom.tokens[0]?.key !== "dual") return false;
  keyword(atom.tokens[0]);
  claim(node?.table, reading);
  return true;
}

function itemSyntax(node: FromNode, reading: Reading, depth: number): FromSyntax {
  const written = claim(node.table, reading);
  const lateral = written.kind === "prefixed" && written.prefix === "lateral";
  const atom = lateral ? written.atom : written;
  const alias = node.as ? aliasOf(claim(node.as, reading), atom.kind === "group") : undefined;
  if (atom.kind === "path" && !atom.star) return tableSyntax(atom, alias);
  if (atom.kind !== "group") unsupported("Anything in FROM but a table, a join or a subquery");
  const { items } = atom.group;
  if (isQuery(items)) return { kind: "derived", query: querySyntax(items, reading, depth + 1), lateral, alias };

  const nested = parseOutline("select 1 from", items, reading);
  const [first, ...rest] = fromSyntax(nested.from, reading, depth + 1);
  if (!first || alias || lateral || nested.where || nested.groupby || nested.having) return unreadable(items);
  checkDepth(depth + rest.length);
  return rest.reduce((left, right) => ({ kind: "join", type: "cross", left, right, natural: false, using: [] }), first);
}

function tableSyntax({ names, tokens }: Path, alias: Alias | undefined): TableSyntax {
  const name = names.at(-1) ?? "";
  const rewrite = (text: string): void => {
    for (const [index, token] of tokens.entries()) token.out = index === 0 ? text : "";
  };
  const named = (text: string, as: string): string => (alias ? text : `${text} AS ${quoteName(as, "mysql")}`);
  return {
    kind: "table",
    path: names,
    alias,
    qualify: (schema) => rewrite(`${quoteName(schema, "mysql")}.${quoteName(name, "mysql")}`),
    replace: (subquery, as) => rewrite(named(`(${subquery})`, as)),
    renameCte: (unique) => rewrite(named(quoteName(unique, "mysql"), name)),
  };
}

function joinSyntax(left: FromSyntax, right: FromSyntax, node: FromNode, reading: Reading): JoinSyntax {
  const natural = reading.naturals.has(node.table ?? "");
  const list = node.using && claim(node.using[0]?.value, reading);
  const using = list ? (list.kind === "group" ? namesIn(list.group) : unreadable([])) : [];
  const hasCondition = natural || using.length > 0 || Boolean(node.on);
  const outer = (["left", "right"] as const).find((side) => node.join?.toLowerCase().startsWith(side));
  if (outer && !hasCondition)
    unreadable([], "An outer join needs ON straight after its table. Put a nested join in brackets.");
  const type: Join["type"] = outer ?? (hasCondition ? "inner" : "cross");
  return { kind: "join", type, left, right, on: node.on ? nodeTerm(node.on, reading) : undefined, natural, using };
}
