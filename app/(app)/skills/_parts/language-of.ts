export function languageOf(path: string): "yaml" | "sql" | "markdown" {
  if (/\.ya?ml$/.test(path)) return "yaml";
  return path.endsWith(".sql") ? "sql" : "markdown";
}
