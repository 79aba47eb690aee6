export type Passage = {
  id: string;
  collection: string;
  /** The file's name. */
  document: string;
  title?: string;
  /** YYYY-MM-DD. */
  date?: string;
  page?: number;
  /** The headings above it, outermost first, joined by " › ". */
  heading?: string;
  text: string;
  /** Comparable within one search. */
  score: number;
};

/** A passage from a retriever has an id too, but is not stored, so there is nothing to open. */
export const retrievedPrefix = "retrieved-";
