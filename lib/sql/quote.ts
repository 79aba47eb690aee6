import type { Dialect } from "@/lib/sources/catalog";
import { reservedWords } from "./reserved-words";

const plainName: Record<Dialect, RegExp> = {
  postgres: /^[a-z_\p{Lo}][a-z0-9_\p{Lo}]*$/u,
  // A leading underscore could be read as a character set, and MySQL's bare names end at U+FFFF.
  mysql: /^(?!.*[\u{10000}-\u{10ffff}])[A-Za-z\p{Lo}][A-Za-z0-9_\p{Lo}]*$/u,
};

export function quoteName(name: string, dialect: Dialect): string {
  const mark = dialect === "postgres" ? '"' : "`";
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

/** A name as a person or a model should write it: quoted only where it has to be. */
export function displayName(name: string, dialect: Dialect): string {
  const isPlain = plainName[dialect].test(name) && !reservedWords[dialect].has(name.toLowerCase());
  return isPlain ? name : quoteName(name, dialect);
}

/** A string literal, for a session with `standard_conforming_strings` on, or without `NO_BACKSLASH_ESCAPES`. */
export function quoteText(value: string, dialect: Dialect): string {
  const escaped = dialect === "mysql" ? value.replaceAll("\\", "\\\\").replaceAll("\0", "\\0") : value;
  return `'${escaped.replaceAll("'", "''")}'`;
}
