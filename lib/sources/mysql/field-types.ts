import type mysql from "mysql2";

const binaryCharset = 63;

/** The protocol's type codes. */
const names: Record<number, string> = {
  0: "decimal",
  1: "tinyint",
  2: "smallint",
  3: "int",
  4: "float",
  5: "double",
  6: "null",
  7: "timestamp",
  8: "bigint",
  9: "mediumint",
  10: "date",
  11: "time",
  12: "datetime",
  13: "year",
  16: "bit",
  242: "vector",
  245: "json",
  246: "decimal",
  253: "varchar",
  254: "char",
  255: "geometry",
};

const bytesNames: Record<string, string> = { text: "blob", varchar: "varbinary", char: "binary" };

export function typeName(field: mysql.FieldPacket): string {
  const name = names[field.columnType ?? -1] ?? "text";
  return field.characterSet === binaryCharset ? (bytesNames[name] ?? name) : name;
}

export function isBinary(field: mysql.FieldPacket): boolean {
  return ["blob", "varbinary", "binary", "bit", "geometry", "vector"].includes(typeName(field));
}
