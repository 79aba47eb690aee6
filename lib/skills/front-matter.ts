const frontMatter = /^(\s*---[ \t]*\n(?:.*\n)*?)---[ \t]*(?:\n|$)/;

/** The YAML keeps its opening `---`, so that its line numbers are the file's. */
export function splitFrontMatter(markdown: string): { yaml: string; body: string; bodyLine: number } | undefined {
  const [whole, yaml] = frontMatter.exec(markdown) ?? [];
  if (whole === undefined || yaml === undefined) return undefined;
  return { yaml, body: markdown.slice(whole.length), bodyLine: whole.split("\n").length };
}
