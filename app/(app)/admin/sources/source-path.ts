/** A source's path in the API. */
export function sourcePath(name: string): string {
  return `/sources/${encodeURIComponent(name)}`;
}

export function sourceHref(name: string): string {
  return `/admin${sourcePath(name)}`;
}
