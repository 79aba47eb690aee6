import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { singleton } from "@/lib/singleton";

/** A text to be matched by meaning. The indexer fills in the rest. */
export type Entry = {
  text: string;
  hash: string;
  /** The space in which it was last embedded. */
  spaceId?: number;
  /** Of length 1. Missing beside a `spaceId` if the model had no usable vector for the text. */
  vector?: Float32Array;
};

const longestText = 2000;

export const sharedEntries = singleton("search.entries", () => new LRUCache<string, Entry>({ max: 100_000 }));

export function newEntry(wholeText: string): Entry {
  const text = wholeText.slice(0, longestText).toWellFormed();
  return { text, hash: digestOf(text) };
}

/** The one entry for a text that many callers use, such as a table that several roles see alike. */
export function sharedEntry(text: string): Entry {
  const entry = sharedEntries().get(text) ?? newEntry(text);
  sharedEntries().set(text, entry);
  return entry;
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest().toString("base64url", 0, 18);
}
