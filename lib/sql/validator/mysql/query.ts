import type { SetOperation } from "../../query";
import { quoteName } from "../../quote";
import { checkDepth } from "../limits";
import { refuseStatement, unsupported } from "../refusal";
import type { CteSyntax, QueryClauses, QuerySyntax } from "../syntax";
import { cut, type Item, isGroup, isName, keyword, namesIn, take, unreadable } from "./items";
import { cutLimit } from "./limit";
import type { Reading } from "./outline";
import { selectSyntax, wrapped } from "./select";
import { sortSyntax } from "./window";

type Link = Pick<SetOperation, "operator" | "all">;

const setOperators = ["union", "intersect", "except"] as const;

export function querySyntax(items: Item[], reading: Reading, depth: number): QuerySyntax {
  checkDepth(depth);
  const recursive = take(items, 0, "with", "recursive");
  const { ctes, rest } =
    recursive || take(items, 0, "with") ? cutCtes(items, recursive ? 2 : 1, reading, depth) : { ctes: [], rest: items };
  const { before, limit, offset } = cutLimit(rest);
  const [body, keys] = cut(before, "order", "by");
  if (keys?.length === 0) unreadable(before.slice(-2));
  const clauses: QueryClauses = { ctes, recursive, orderBy: sortSyntax(keys ?? [], reading), limit, offset };

  const query = bodySyntax(body, reading, depth);
  if (!hasClauses(clauses)) return query;
  return { ...(hasClauses(query) ? wrapped(query) : query), ...clauses };
}

/** Whether what stands in a pair of brackets is a query rather than an expression, a list or a join. */
export function isQuery(items: Item[]): boolean {
  const [first, second] = items;
  if (!isGroup(first)) return first?.key === "select" || first?.key === "with";
  return (!second || [...setOperators, "order", "limit"].includes(second.key)) && isQuery(first.items);
}

function hasClauses({ ctes, orderBy, limit, offset }: QueryClauses): boolean {
  return ctes.length > 0 || orderBy.length > 0 || limit !== undefined || offset !== undefined;
}

function cutCtes(items: Item[], start: number, reading: Reading, depth: number): { ctes: CteSyntax[]; rest: Item[] } {
  const ctes: CteSyntax[] = [];
  for (let at = start; ; at++) {
    const name = items[at++];
    const list = items[at];
    const columns = isGroup(list) ? namesIn(list) : [];
    at += isGroup(list) ? 3 : 2;
    const body = items[at - 1];
    if (!isName(name) || !isGroup(body) || !take(items, at - 2, "as")) return unreadable([name, list]);
    const rename = (unique: string): void => {
      name.out = quoteName(unique, "mysql");
    };
    ctes.push({ name: name.value, columns, query: querySyntax(body.items, reading, depth + 1), rename });
    if (items[at]?.key !== ",") return { ctes, rest: items.slice(at) };
  }
}

/** INTERSECT binds more tightly than UNION and EXCEPT. */
function bodySyntax(items: Item[], reading: Reading, depth: number): QuerySyntax {
  const { arms, links } = cutArms(items);
  let position = 0;
  const arm = (): QuerySyntax => armSyntax(arms[position] ?? [], reading, depth + links.length);
  const chain = (next: () => QuerySyntax, binds: (link: Link) => boolean): QuerySyntax => {
    let left = next();
    for (let link = links[position]; link && binds(link); link = links[position]) {
      position++;
      left = { kind: "set", ...link, left, right: next(), ctes: [], recursive: false, orderBy: [] };
    }
    return left;
  };
  const intersection = (): QuerySyntax => chain(arm, (link) => link.operator === "intersect");
  return chain(intersection, () => true);
}

function cutArms(items: Item[]): { arms: Item[][]; links: Link[] } {
  const arms: Item[][] = [[]];
  const links: Link[] = [];
  for (const [index, item] of items.entries()) {
    const operator = setOperators.find((key) => key === item.key);
    const isQuantifier = links.length > 0 && arms.at(-1)?.length === 0 && ["all", "distinct"].includes(item.key);
    if (operator || isQuantifier) keyword(item);
    else arms.at(-1)?.push(item);
    if (!operator) continue;
    links.push({ operator, all: items[index + 1]?.key === "all" });
    arms.push([]);
  }
  return { arms, links };
}

function armSyntax(items: Item[], reading: Reading, depth: number): QuerySyntax {
  checkDepth(depth);
  const [first, second] = items;
  if (isGroup(first)) return second ? unreadable(items.slice(1)) : querySyntax(first.items, reading, depth + 1);
  if (first?.key === "values" || first?.key === "table")
    unsupported(first.key.toUpperCase(), "Use SELECT, with UNION ALL for several rows.");
  return first?.key === "select" ? selectSyntax(items, reading, depth) : refuseStatement();
}
