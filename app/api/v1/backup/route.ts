import { Readable } from "node:stream";
import { route } from "@/app/api/_http/route";
import { makeBackup } from "@/lib/server/backup/make-backup";

export const POST = route({ summary: "Make a backup, and download it", allow: "admin" }, async ({ actor, request }) => {
  const { content, bytes } = await makeBackup(actor);
  // Nothing reads the reply to a caller who has gone, and the file would stay open.
  if (request.signal.aborted) content.destroy();
  // Next drops a Content-Length.
  const headers = { "content-type": "application/gzip", "x-backup-bytes": String(bytes) };
  return new Response(Readable.toWeb(content) as ReadableStream, { headers });
});
