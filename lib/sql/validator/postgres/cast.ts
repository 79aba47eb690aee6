import type { TypeName } from "libpg-query";
import type { SourceGrant } from "@/lib/access/grant";
import { memoize } from "@/lib/memoize";
import type { ValueKind } from "@/lib/sources/catalog";
import type { Cast, Expression } from "../../query";
import { words } from "../../words";
import { literalOf } from "../nodes";
import { refuse } from "../refusal";
import { type Scope, spend } from "../scope";
import { mayBeBuiltIn, nameNodes, namesOf } from "./names";
import { elementType, secretEnums } from "./secret-labels";

/** No `oid` or `reg...` type is here: a cast to one looks a name up in the system catalog. */
const typesByKind: [ValueKind, string][] = [
  ["integer", "int2 int4 int8"],
  ["decimal", "numeric"],
  ["float", "float4 float8"],
  ["text", "text varchar bpchar char name"],
  ["boolean", "bool"],
  ["date", "date"],
  ["timestamp", "timestamp timestamptz"],
  ["time", "time timetz"],
  ["interval", "interval"],
  ["uuid", "uuid"],
  ["json", "json jsonb"],
  ["binary", "bytea"],
  [
    "other",
    "money bit varbit inet cidr macaddr macaddr8 jsonpath tsvector tsquery point line lseg box path polygon circle",
  ],
  ["other", "int4range int8range numrange daterange tsrange tstzrange"],
  ["other", "int4multirange int8multirange nummultirange datemultirange tsmultirange tstzmultirange"],
];
const builtIn = new Map(typesByKind.flatMap(([kind, names]) => [...words(names)].map((name) => [name, kind] as const)));

/** The bits by which PostgreSQL records the field of `INTERVAL '1' DAY`. */
const intervalFields = new Map([
  [2, "month"],
  [4, "year"],
  [8, "day"],
  [1024, "hour"],
  [2048, "minute"],
  [4096, "second"],
]);

export function readCast(operand: Expression, type: TypeName | undefined, scope: Scope): Cast {
  const cast: Cast = { kind: "cast", operand, ...readType(type, scope) };
  const [modifier] = type?.typmods ?? [];
  const field = modifier && "A_Const" in modifier && intervalFields.get(modifier.A_Const.ival?.ival ?? 0);
  const isCount = operand.kind === "literal" && operand.type === "text" && /^-?\d+$/.test(operand.value);
  if (cast.valueKind !== "interval" || !field || !isCount) return cast;
  return { ...cast, operand: literalOf("text", `${operand.value} ${field}`), modified: false };
}

export function readType(type: TypeName | undefined, scope: Scope): Pick<Cast, "type" | "valueKind" | "modified"> {
  const path = namesOf(type?.names);
  const name = path.at(-1) ?? "";
  const isPlain = type && !type.setof && !type.pct_type && (type.typmods ?? []).every((node) => "A_Const" in node);
  const kind = isPlain && ((mayBeBuiltIn(path) && builtIn.get(name)) || columnTypeKind(type, path, scope));
  if (!kind) {
    refuse(
      "type",
      `The type ${path.join(".")} is unknown or not allowed.`,
      "Cast to text, numeric, integer, date or timestamp.",
    );
  }
  const modified = type.typmods !== undefined || type.arrayBounds !== undefined;
  return { type: name, valueKind: type.arrayBounds ? "array" : kind, modified };
}

/** A type of the source's own, such as an enum, is allowed where a visible column has it. */
function columnTypeKind(type: TypeName, path: string[], scope: Scope): ValueKind | undefined {
  const [name, schema, ...rest] = path.toReversed();
  const candidates = columnTypes(scope.context.grant).get(name ?? "") ?? [];
  spend(scope.context, candidates.length);
  const found = candidates.find((candidate) => schema === undefined || candidate.schema === schema);
  if (!found || rest.length > 0) return undefined;
  // A cast to a secret enum would fail for what is not one of its labels.
  type.names = nameNodes(found.isSecret ? ["text"] : [found.schema, name ?? ""]);
  return found.kind;
}

type ColumnTypes = Map<string, { schema: string; kind: ValueKind; isSecret: boolean }[]>;
const printedType = /^(?:("(?:[^"]|"")+"|[^".]+)\.)?("(?:[^"]|"")+"|[^".([]+)/;

const columnTypes = memoize((grant: SourceGrant): ColumnTypes => {
  const types: ColumnTypes = new Map();
  for (const { table } of grant.tables.values()) {
    for (const { type, kind } of table.columns) {
      const [, schema = table.schema, name = ""] = (printedType.exec(type) ?? []).map(unquoted);
      const same = types.get(name) ?? [];
      const isSecret = secretEnums(grant).has(elementType(type));
      if (!same.some((other) => other.schema === schema)) types.set(name, [...same, { schema, kind, isSecret }]);
    }
  }
  return types;
});

function unquoted(name: string | undefined): string | undefined {
  return name?.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name;
}
