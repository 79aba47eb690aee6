import type { Expression, FromItem, Join } from "../query";
import { callOf } from "./nodes";
import { refuse } from "./refusal";
import { onlyField } from "./resolve-column";
import { renamed, resolveRelation } from "./resolve-relation";
import {
  type Context,
  childScope,
  deeper,
  type Field,
  isSameName,
  keyOf,
  mergeNames,
  type Names,
  type Scope,
  spend,
} from "./scope";
import type { FromSyntax, JoinSyntax } from "./syntax";

export type Resolved = { item: FromItem; names: Names };

export function resolveFrom(from: FromSyntax[], outer: Scope): { items: FromItem[]; names: Names } {
  const items: FromItem[] = [];
  let names: Names = { entries: [], fields: [] };
  for (const syntax of from) {
    const resolved = resolveItem(syntax, outer, names);
    items.push(resolved.item);
    names = sideBySide(names, resolved.names, outer.context);
  }
  return { items, names };
}

/** `before` is what stands to the item's left, which only a lateral item can see. */
function resolveItem(syntax: FromSyntax, outer: Scope, before: Names): Resolved {
  if (syntax.kind === "join") return deeper(outer.context, () => resolveJoin(syntax, outer, before));
  const isLateral = syntax.kind === "function" || (syntax.kind === "derived" && syntax.lateral);
  return resolveRelation(syntax, isLateral ? childScope(outer, before) : outer);
}

function resolveJoin(syntax: JoinSyntax, outer: Scope, before: Names): Resolved {
  const { context } = outer;
  const left = resolveItem(syntax.left, outer, before);
  const right = resolveItem(syntax.right, outer, mergeNames(before, left.names, context));
  const both = sideBySide(left.names, right.names, context);
  const pairs = (syntax.natural ? sharedNames(left.names, right.names) : syntax.using).map((name) => ({
    left: onlyField(childScope(outer, left.names), name),
    right: onlyField(childScope(outer, right.names), name),
  }));
  const item: Join = {
    kind: "join",
    type: syntax.type,
    left: left.item,
    right: right.item,
    on: syntax.on?.read(childScope(outer, both)),
    natural: syntax.natural,
    using: pairs.map((pair) => ({ name: pair.left.name, left: pair.left.read(), right: pair.right.read() })),
  };

  const merged = pairs.map((pair) => mergedField(item.type, pair.left, pair.right));
  const paired = new Set(pairs.flatMap((pair) => [pair.left, pair.right]));
  // MySQL turns a RIGHT JOIN round before it merges the columns.
  const isTurned = context.grant.dialect === "mysql" && item.type === "right" && pairs.length > 0;
  const rest = isTurned ? right.names.fields.concat(left.names.fields) : both.fields;
  const fields = merged.concat(rest.filter((field) => !paired.has(field)));
  if (syntax.alias) return { item, names: aliased(fields, syntax.alias.name, syntax.alias.columns, context) };
  const usingEntries = syntax.usingAlias ? aliased(merged, syntax.usingAlias, [], context).entries : [];
  return { item, names: { entries: both.entries.concat(usingEntries), fields } };
}

function sharedNames(left: Names, right: Names): string[] {
  const keys = new Set(right.fields.map((field) => field.key));
  return left.fields.filter((field) => keys.has(field.key)).map((field) => field.name);
}

function mergedField(type: Join["type"], left: Field, right: Field): Field {
  if (type !== "full") return type === "right" ? right : left;
  const either: Expression = callOf("coalesce", [left.read(), right.read()]);
  return { name: left.name, key: left.key, owner: left.owner, read: () => either };
}

function aliased(original: Field[], name: string, columns: string[], context: Context): Names {
  const names = renamed(
    original.map((field) => field.name),
    { name, columns },
  );
  const fields = original.map((field, index) => {
    const column = names[index] ?? field.name;
    return { name: column, key: keyOf(column, context), owner: name, read: field.read };
  });
  context.mentioned.add(keyOf(name, context));
  return { entries: [{ name, fields }], fields };
}

function sideBySide(left: Names, right: Names, context: Context): Names {
  spend(context, left.entries.length * right.entries.length);
  for (const entry of right.entries) {
    for (const twin of left.entries.filter((other) => isSameName(other.name, entry.name, context.grant))) {
      const areTwoTables = entry.use && twin.use && entry.use.grant !== twin.use.grant;
      if (!entry.use || !areTwoTables || entry.use.syntax.alias || twin.use?.syntax.alias) {
        refuse("ambiguous-name", `"${entry.name}" is named more than once in FROM.`, "Give each its own alias.");
      }
      for (const use of [entry.use, twin.use]) if (use) use.needsOwnAlias = true;
    }
  }
  return mergeNames(left, right, context);
}
