const tags = "think|thinking|thought|reasoning";
// Code and JSON values come first, so that a tag inside a query's literal is left alone.
const quotedOrReasoning = new RegExp(
  [
    '(?<quoted>```(?!json|\\s*[[{]).*?```|`[^`\\n]+`|":\\s*"(?:[^"\\\\\\n]|\\\\.)*")',
    `<(?<tag>${tags})>.*?(?:</\\k<tag>>|$)`,
    "\\[THINK\\].*?(?:\\[/THINK\\]|$)",
    `(?<closing></(?:${tags})>)`,
  ].join("|"),
  "gis",
);

/** A reply's text without the reasoning that some models write into it. */
export function withoutReasoning(content: string): string {
  let kept = "";
  let from = 0;
  for (const match of content.matchAll(quotedOrReasoning)) {
    if (match.groups?.quoted) continue;
    // Some chat templates write the opening tag themselves, so everything before a lone closing tag is reasoning.
    kept = match.groups?.closing ? "" : kept + content.slice(from, match.index);
    from = match.index + match[0].length;
  }
  return (kept + content.slice(from)).trim();
}
