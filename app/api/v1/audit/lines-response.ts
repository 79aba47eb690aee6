import { Readable } from "node:stream";
import { fileResponse } from "@/app/api/_http/file-response";

const contentType = "application/x-ndjson; charset=utf-8";

/** Sends JSON lines as they are made, and no faster than they are read. */
export function linesResponse(lines: AsyncIterable<string>, fileName?: string): Response {
  const body = Readable.toWeb(Readable.from(lines, { objectMode: false })) as ReadableStream;
  return fileName
    ? fileResponse(body, fileName, contentType)
    : new Response(body, { headers: { "content-type": contentType } });
}
