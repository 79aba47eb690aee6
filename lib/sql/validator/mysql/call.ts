import type { Call, Expression } from "../../query";
import { quoteName } from "../../quote";
import { addedFunction, refuseFunction } from "../added-function";
import { callOf, literalOf, otherOf } from "../nodes";
import type { Scope } from "../scope";
import { type Atom, intervalUnits, type Path } from "./atoms";
import { checkCharacterSet, readCast } from "./cast";
import { readItems, readList } from "./expression";
import { aggregates, functions, substitutes } from "./functions";
import { cut, type Item, keyword, split, take, unreadable } from "./items";
import type { Reading } from "./outline";
import { readSortKeys, readWindow } from "./window";

export function readCall(atom: Atom & { kind: "call" }, outer: Scope, reading: Reading): Expression {
  const name = allowedName(atom.path, outer);
  const items = atom.group?.items ?? [];
  // Inside an aggregate a name is a column before it is an output.
  const scope =
    aggregates.has(name) && outer.aliases ? { ...outer, aliases: { ...outer.aliases, first: false } } : outer;
  const isPlain = !atom.over && !atom.within;
  if (isPlain && name === "row") return otherOf("row", readList(items, scope, reading));
  if (isPlain && (name === "cast" || name === "convert")) return readCast(name, items, scope, reading);

  const call = aggregates.has(name)
    ? readAggregate(name, items, scope, reading)
    : callOf(name, readArguments(name, items, scope, reading));
  if (atom.within) {
    const [before, keys] = cut(atom.within.items, "order", "by");
    call.orderBy = keys && before.length === 0 ? readSortKeys(keys, scope, reading) : unreadable(atom.within.items);
  }
  if (atom.over) call.window = readWindow(atom.over, scope, reading);
  return call;
}

/** A built-in's name goes to the server bare and next to its bracket. Written otherwise, it can mean a stored function. */
function allowedName({ names, tokens }: Path, scope: Scope): string {
  const name = names.join(".").toLowerCase();
  const isBuiltIn = names.length === 1 && (functions.has(name) || aggregates.has(name));
  const added = isBuiltIn
    ? undefined
    : (addedFunction(names, scope.context.grant) ?? refuseFunction(names, [...functions, ...aggregates], substitutes));
  for (const token of tokens) token.out = "";
  const last = tokens.at(-1) ?? unreadable([]);
  last.out = added ? added.map((part) => quoteName(part, "mysql")).join(".") : name;
  last.joined = true;
  return added ? added.join(".") : name;
}

function readAggregate(name: string, items: Item[], scope: Scope, reading: Reading): Call {
  const distinct = take(items, 0, "distinct");
  const [limited, limit] = cut(items.slice(distinct || take(items, 0, "all") ? 1 : 0), "limit");
  const [sorted, separator] = cut(limited, "separator");
  const [list, keys = []] = cut(sorted, "order", "by");
  const star = list.length === 1 && list[0]?.key === "*";
  const constants = [separator, limit].flatMap((part) => readList(part ?? [], scope, reading));
  const args = [...(star ? [] : readList(list, scope, reading)), ...constants];
  return { ...callOf(name, args), star, aggregate: true, distinct, orderBy: readSortKeys(keys, scope, reading) };
}

function readArguments(name: string, items: Item[], scope: Scope, reading: Reading): Expression[] {
  const read = (parts: (Item[] | undefined)[]): Expression[] =>
    parts.flatMap((part) => readList(part ?? [], scope, reading));
  switch (name) {
    case "extract":
    case "timestampadd":
    case "timestampdiff": {
      const [unit, rest] = cut(items, name === "extract" ? "from" : ",");
      const key = unit.length === 1 ? (keyword(unit[0])?.key ?? "") : "";
      if (!intervalUnits.has(key)) unreadable(items, "Name a unit such as DAY or MONTH first, without quotes.");
      return [literalOf("text", key), ...read([rest])];
    }
    case "trim": {
      const hasSide = ["both", "leading", "trailing"].some((side) => take(items, 0, side));
      const [characters, text] = cut(items.slice(hasSide ? 1 : 0), "from");
      return read([text, characters]);
    }
    case "mid":
    case "substr":
    case "substring": {
      const [start, length] = cut(items, "for");
      return read([...cut(start, "from"), length]);
    }
    case "position":
      return read(cut(items, "in"));
    case "char": {
      const [codes, characterSet] = cut(items, "using");
      if (characterSet) checkCharacterSet(characterSet);
      return read([codes]);
    }
    default:
      return split(items).map((part) => readItems(part, scope, reading));
  }
}
