/** `wanted` if it stays on this site, else the start page: the address may have been written by anyone. */
export function localPath(wanted: unknown): string {
  const site = "http://askwarden.invalid";
  if (typeof wanted !== "string" || !URL.canParse(wanted, site)) return "/";
  const { origin, pathname, search } = new URL(wanted, site);
  return origin === site && !pathname.startsWith("//") ? pathname + search : "/";
}
