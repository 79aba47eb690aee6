import { tagHighlighter, tags } from "@lezer/highlight";

/** The colours of code, in the viewer and the editor alike. */
export const codeHighlighter = tagHighlighter([
  { tag: [tags.keyword, tags.typeName, tags.definition(tags.propertyName), tags.link], class: "text-accent-ink" },
  { tag: [tags.string, tags.monospace], class: "text-success" },
  { tag: [tags.number, tags.bool, tags.null], class: "text-warning" },
  { tag: [tags.comment, tags.meta], class: "text-muted" },
  { tag: [tags.heading, tags.strong], class: "font-semibold" },
  { tag: tags.emphasis, class: "italic" },
]);
