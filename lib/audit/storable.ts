const longestName = 320;

/** Text that PostgreSQL gives back as it was given: no NUL, and no half of a surrogate pair. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Surrogate}]/gu, "\uFFFD");
}

/** The same, and short enough for an index. */
export function storableName(text: string): string {
  return storable(text.slice(0, longestName));
}
