type Query = Record<string, string | number | boolean | undefined>;

/** A path with its query string, from which what is undefined or empty is left out. */
export function withQuery(path: string, query: Query): string {
  const filled = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(filled.map(([name, value]) => [name, String(value)]));
  return filled.length > 0 ? `${path}?${search}` : path;
}
