import type { Column, ValueKind } from "../catalog";
import type { ColumnRow } from "./catalog-rows";

const kinds: [RegExp, ValueKind][] = [
  [/^((tiny|small|medium|big)?int|year)$/, "integer"],
  [/^decimal$/, "decimal"],
  [/^(float|double)$/, "float"],
  [/^((var)?char|(tiny|medium|long)?text)$/, "text"],
  [/^enum$/, "enum"],
  [/^date$/, "date"],
  [/^(datetime|timestamp)$/, "timestamp"],
  [/^time$/, "time"],
  [/^uuid$/, "uuid"],
  [/^json$/, "json"],
  [/^((var)?binary|(tiny|medium|long)?blob)$/, "binary"],
];

export function columnOf(row: ColumnRow, siblings: ColumnRow[]): Column {
  const kind = kinds.find(([pattern]) => pattern.test(row.dataType))?.[1] ?? "other";
  return {
    name: row.name,
    type: row.type,
    kind,
    nullable: row.nullable === "YES",
    comment: row.comment || undefined,
    enumValues: kind === "enum" ? enumValues(row.type) : undefined,
    generatedFrom: row.expression ? inputsOf(row.expression, siblings) : undefined,
  };
}

export function isInvisible({ extra }: ColumnRow): boolean {
  return extra.includes("INVISIBLE");
}

function enumValues(type: string): string[] {
  return [...type.matchAll(/'((?:[^']|'')*)'/g)].map(([, value = ""]) =>
    value.replaceAll("''", "'").replaceAll("\\\\", "\\"),
  );
}

/** The server prints every column of the expression in backticks. An invisible one stands for its own inputs. */
export function inputsOf(expression: string, columns: ColumnRow[]): string[] {
  const text = expression.toLowerCase();
  const named = columns.filter(({ name }) => text.includes(`\`${name.toLowerCase().replaceAll("`", "``")}\``));
  const others = (column: ColumnRow): ColumnRow[] => columns.filter((other) => other !== column);
  return named.flatMap((column) =>
    isInvisible(column) ? inputsOf(column.expression ?? "", others(column)) : column.name,
  );
}
