import { eventOf } from "./event-of";
import { lastLinkNumber, linkPages } from "./read-chain";

/**
 * The log for a collector, oldest first: a line for each link after `after`, so an intent and its outcome are two
 * lines with one `id`. Numbers are given in the order of commits, so asking from the last `seq` seen misses nothing.
 */
export async function* jsonLines(after: number, limit = Number.POSITIVE_INFINITY): AsyncGenerator<string> {
  for await (const links of linkPages(after, Math.min(await lastLinkNumber(), after + limit))) {
    yield links
      .map((link) => lineOf({ seq: link.seq, ...eventOf(link), lastSeq: undefined, hash: link.hash }))
      .join("");
  }
}

/** JSON leaves these two unescaped, and some readers end a line at them. */
export function lineOf(value: object): string {
  return `${JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}
