export type Change = { path: string; before: string; after: string };

/** The fields that differ, however deep. An empty object is a value too: `{}` is how a role grants a whole table. */
export function changesOf(before: unknown, after: unknown, path: string[] = []): Change[] {
  if (JSON.stringify(before ?? null) === JSON.stringify(after ?? null)) return [];
  const names = new Set([before, after].flatMap((side) => (isObject(side) ? Object.keys(side) : [])));
  const isNested = names.size > 0 && [before, after].every((side) => isObject(side) || side == null);
  if (!isNested) return [{ path: path.join(" › "), before: sideOf(before), after: sideOf(after) }];
  return [...names].flatMap((name) => changesOf(fieldOf(before, name), fieldOf(after, name), [...path, name]));
}

/** Any JSON as one readable text, which is empty if it says nothing. */
export function textOf(value: unknown): string {
  if (value == null) return "";
  if (Array.isArray(value)) return value.map(textOf).join(value.some(isObject) ? "\n" : ", ");
  if (!isObject(value)) return String(value);
  return Object.entries(value)
    .map(([name, part]) => `${name}: ${typeof part === "object" ? JSON.stringify(part) : part}`)
    .join(", ");
}

function sideOf(value: unknown): string {
  return value == null ? "" : textOf(value) || JSON.stringify(value);
}

function fieldOf(side: unknown, name: string): unknown {
  return isObject(side) && Object.hasOwn(side, name) ? side[name] : undefined;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
