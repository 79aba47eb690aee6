/** A source's page, and its path in the API. */
export function sourcePath(name: string): string {
  return `/sources/${encodeURIComponent(name)}`;
}
