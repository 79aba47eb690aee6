import type { ValueKind } from "@/lib/sources/catalog";
import type { Cast } from "../../query";
import { refuse } from "../refusal";
import type { Scope } from "../scope";
import { readItems } from "./expression";
import { cut, type Item, isGroup, keyword, unreadable } from "./items";
import type { Reading } from "./outline";

const types = new Map<string, ValueKind>([
  ...["signed", "unsigned", "int", "integer", "year"].map((name) => [name, "integer"] as const),
  ...["signed integer", "unsigned integer", "signed int", "unsigned int"].map((name) => [name, "integer"] as const),
  ...["decimal", "dec"].map((name) => [name, "decimal"] as const),
  ...["double", "double precision", "float", "real"].map((name) => [name, "float"] as const),
  ...["char", "character", "nchar", "varchar"].map((name) => [name, "text"] as const),
  ["binary", "binary"],
  ["date", "date"],
  ["datetime", "timestamp"],
  ["time", "time"],
  ["json", "json"],
  ["uuid", "uuid"],
]);

/** `CAST(x AS type)`, `CONVERT(x, type)` or `CONVERT(x USING character_set)`. */
export function readCast(name: string, items: Item[], scope: Scope, reading: Reading): Cast {
  const [converted, characterSet] = name === "convert" ? cut(items, "using") : [items];
  if (characterSet) {
    checkCharacterSet(characterSet);
    return {
      kind: "cast",
      operand: readItems(converted, scope, reading),
      type: "char",
      valueKind: "text",
      modified: true,
    };
  }
  const [value, target] = cut(items, name === "cast" ? "as" : ",");
  return { kind: "cast", operand: readItems(value, scope, reading), ...readType(target ?? unreadable(items)) };
}

export function checkCharacterSet(items: Item[]): void {
  const [name, more] = items;
  if (
    more ||
    !/^(utf8(mb[34])?|utf16|utf32|latin[12]|ascii|binary|gbk|gb2312|gb18030|big5|sjis)$/.test(name?.key ?? "")
  ) {
    refuse("type", "This character set is unknown or not allowed.", "Use utf8mb4.");
  }
  keyword(name);
}

function readType(items: Item[]): Pick<Cast, "type" | "valueKind" | "modified"> {
  const [long, longSet] = cut(items, "character", "set");
  const [sized, characterSet = longSet] = cut(long, "charset");
  if (characterSet) checkCharacterSet(characterSet);
  const size = sized.at(-1);
  const hasSize = isGroup(size) && size.items.every((item) => item.kind === "number" || item.key === ",");
  const name = (hasSize ? sized.slice(0, -1) : sized).map((item) => keyword(item).key || "?").join(" ");
  const valueKind = types.get(name);
  if (!valueKind) {
    refuse(
      "type",
      `The type ${name.slice(0, 64)} is unknown or not allowed.`,
      "Cast to CHAR, SIGNED, DECIMAL, DOUBLE, DATE or DATETIME.",
    );
  }
  return { type: name.split(" ")[0] ?? name, valueKind, modified: hasSize || characterSet !== undefined };
}
