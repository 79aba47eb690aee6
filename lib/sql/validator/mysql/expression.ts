import type { Case, Expression, Subquery } from "../../query";
import { quoteName } from "../../quote";
import { callOf, literalOf, operatorOf, otherOf } from "../nodes";
import { resolveColumn } from "../resolve-column";
import { resolveQuery } from "../resolve-query";
import { deeper, type Scope } from "../scope";
import type { Requalify, Term } from "../syntax";
import type { Atom, Path } from "./atoms";
import { readCall } from "./call";
import { cut, type Group, type Item, split, unreadable } from "./items";
import { readNode } from "./operators";
import { claim, type Node, parseOutline, type Reading, soleAtom } from "./outline";
import { isQuery, querySyntax } from "./query";

export function readItems(items: Item[], scope: Scope, reading: Reading): Expression {
  return itemsTerm(items, reading).read(scope);
}

export function readList(items: Item[], scope: Scope, reading: Reading): Expression[] {
  return split(items).map((part) => readItems(part, scope, reading));
}

export function itemsTerm(items: Item[], reading: Reading): Term {
  const atom = soleAtom(items);
  if (atom) return atomTerm(atom, reading);
  const { where, groupby, having } = parseOutline("select 1 where", items, reading);
  return where && !groupby && !having ? nodeTerm(where, reading) : unreadable(items);
}

export function nodeTerm(node: Node, reading: Reading): Term {
  if (node.type === "column_ref") return atomTerm(claim(node.column, reading), reading);
  return { read: (scope) => readNode(node, scope, reading) };
}

function atomTerm(atom: Atom, reading: Reading): Term {
  return {
    read: (scope) => readAtom(atom, scope, reading),
    name: atom.kind === "path" && atom.tokens.length === 1 ? atom.names[0] : undefined,
    position:
      atom.kind === "literal" && atom.tokens[0]?.kind === "number" && atom.literal.type === "integer"
        ? Number(atom.literal.value)
        : undefined,
  };
}

export function readAtom(atom: Atom, scope: Scope, reading: Reading): Expression {
  if (atom.kind === "path")
    return atom.star ? unreadable(atom.tokens) : resolveColumn(scope, atom.names, requalifier(atom));
  if (atom.kind !== "literal") return deeper(scope.context, () => readCompound(atom, scope, reading));
  if (!atom.type) return atom.literal;
  const valueKind = atom.type === "date" || atom.type === "time" ? atom.type : "timestamp";
  return { kind: "cast", operand: atom.literal, type: atom.type, valueKind };
}

export function readSubquery(group: Group, use: Subquery["use"], scope: Scope, reading: Reading): Subquery {
  return { kind: "subquery", use, query: resolveQuery(querySyntax(group.items, reading, scope.context.depth), scope) };
}

export function requalifier({ tokens }: Path): Requalify {
  return (qualifier) => {
    for (const token of tokens.slice(0, -1)) token.out = "";
    const last = tokens.at(-1);
    if (!last) return;
    const name = last.kind === "symbol" ? "*" : quoteName(last.value, "mysql");
    last.out = [...qualifier.map((part) => quoteName(part, "mysql")), name].join(".");
  };
}

function readCompound(atom: Exclude<Atom, { kind: "path" | "literal" }>, scope: Scope, reading: Reading): Expression {
  switch (atom.kind) {
    case "call":
      return readCall(atom, scope, reading);
    case "case":
      return readCase(atom.group, scope, reading);
    case "group":
      return readGroup(atom.group, scope, reading);
    case "interval":
      return otherOf("interval", [readItems(atom.amount, scope, reading), literalOf("other", atom.unit)]);
    case "prefixed":
      if (atom.prefix === "exists" && atom.atom.kind === "group")
        return readSubquery(atom.atom.group, "exists", scope, reading);
      if (atom.prefix !== "binary") return unreadable([], `${atom.prefix.toUpperCase()} cannot stand here.`);
      return { kind: "cast", operand: readAtom(atom.atom, scope, reading), type: "binary", valueKind: "binary" };
    case "suffixed": {
      const operand = readAtom(atom.atom, scope, reading);
      const argument = literalOf("text", atom.argument.value);
      if (atom.suffix === "collate") return otherOf("collate", [operand]);
      return atom.suffix === "escape"
        ? callOf("like_escape", [operand, argument])
        : operatorOf(atom.suffix, operand, argument);
    }
  }
}

function readGroup(group: Group, scope: Scope, reading: Reading): Expression {
  if (isQuery(group.items)) return readSubquery(group, "scalar", scope, reading);
  const [first, ...rest] = readList(group.items, scope, reading);
  if (!first) return unreadable([group]);
  if (rest.length > 0) return otherOf("row", [first, ...rest]);
  return first.kind === "logic" ? { ...first, parenthesised: true } : first;
}

function readCase(group: Group, scope: Scope, reading: Reading): Case {
  const read = (items: Item[]): Expression => readItems(items, scope, reading);
  const [body, otherwise] = cut(group.items, "else");
  const [operand = [], ...arms] = split(body, "when");
  if (arms.length === 0) unreadable([group], "A CASE needs a WHEN.");
  const branches = arms.map((arm) => {
    const [when, result] = cut(arm, "then");
    return { when: read(when), result: read(result ?? unreadable(arm, "A WHEN needs a THEN.")) };
  });
  return {
    kind: "case",
    operand: operand.length > 0 ? read(operand) : undefined,
    branches,
    otherwise: otherwise && read(otherwise),
  };
}
