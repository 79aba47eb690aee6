/** The words of a text, for lists that are too long to write an item a line. */
export function words(text: string): Set<string> {
  return new Set(text.trim().split(/\s+/));
}
