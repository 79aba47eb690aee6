import { unescape as decoded } from "node:querystring";
import { z } from "zod";
import { parseInput } from "@/app/api/_http/input";
import { route } from "@/app/api/_http/route";
import { audited } from "@/lib/audit/record";
import { downloadFile } from "@/lib/files/download-file";
import { importFile, previewFile } from "@/lib/files/import-file";
import { choicesSchema, fileNameSchema } from "@/lib/files/inputs";
import { mostBytesOf } from "@/lib/files/limits";
import { listFiles } from "@/lib/files/stored-files";

const body = z.object({
  url: z.url({ protocol: /^https?$/ }).max(8000),
  /** By default the last part of the address's path. */
  name: fileNameSchema.optional(),
  choices: choicesSchema.default({}),
  preview: z.boolean().default(false),
});

export const GET = route({ summary: "List uploaded files", allow: "upload" }, async ({ actor }) => ({
  files: await listFiles(actor),
}));

export const POST = route(
  { summary: "Import a file from an address", allow: "admin", body },
  ({ body, actor, request: { signal } }) => {
    const url = new URL(body.url);
    const name = body.name ?? nameIn(url);
    const upload = { name, bytes: downloadFile(url, mostBytesOf(name), signal), choices: body.choices, signal };
    if (!body.preview) return importFile(upload, actor, url.origin);
    const details = { action: "file.preview", subject: name, origin: url.origin };
    return audited({ actor, kind: "admin", details }, () => previewFile(upload, actor));
  },
);

/** Only what looks like a file's name, since in some links the last part is the secret. */
function nameIn({ pathname }: URL): string {
  const last = /[^/]+\.[a-z][a-z\d]{1,6}$/i.exec(pathname)?.[0] ?? "download";
  return parseInput(fileNameSchema, decoded(last));
}
