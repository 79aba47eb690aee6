const frontMatter = /^(\s*---[ \t]*\n(?:.*\n)*?)---[ \t]*(?:\n|$)/;

// People write "description: Payroll: what staff earn". That is not YAML, but it can mean only one thing.
const descriptionWithColon = /^(description:[ \t]+)(?=.*:\s)([^\s"'|>[{#].*)$/m;

/** The YAML keeps its opening `---`, so that its line numbers are the file's. */
export function splitFrontMatter(markdown: string): { yaml: string; body: string; bodyLine: number } | undefined {
  const [whole, yaml] = frontMatter.exec(markdown) ?? [];
  if (whole === undefined || yaml === undefined) return undefined;
  return {
    yaml: yaml.replace(descriptionWithColon, quoted),
    body: markdown.slice(whole.length),
    bodyLine: whole.split("\n").length,
  };
}

/** The file as a strict reader accepts it. */
export function withStrictFrontMatter(markdown: string): string {
  return markdown.replace(frontMatter, (whole) => whole.replace(descriptionWithColon, quoted));
}

function quoted(_: string, key: string, text: string): string {
  return key + JSON.stringify(text.trimEnd());
}
