import { Readable } from "node:stream";

/** Sends JSON lines as they are made, and no faster than they are read. */
export function linesResponse(lines: AsyncIterable<string>, fileName?: string): Response {
  const body = Readable.toWeb(Readable.from(lines, { objectMode: false })) as ReadableStream;
  return new Response(body, {
    headers: {
      "content-type": "application/x-ndjson; charset=utf-8",
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      ...(fileName && { "content-disposition": `attachment; filename="${fileName}"` }),
    },
  });
}
