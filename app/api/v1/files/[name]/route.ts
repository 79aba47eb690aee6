import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { bodyChunks } from "@/app/api/_http/input";
import { route } from "@/app/api/_http/route";
import { importFile, previewFile } from "@/lib/files/import-file";
import { choicesSchema, fileNameSchema, notesSchema } from "@/lib/files/inputs";
import { mostBytesOf } from "@/lib/files/limits";
import { annotateFile, deleteFile, getFile } from "@/lib/files/stored-files";

const params = z.object({ name: fileNameSchema });
const whose = z.object({ schema: name.optional() });
const options = choicesSchema.extend({ preview: z.stringbool().default(false) });

export const GET = route(
  { summary: "Read an uploaded file's tables", allow: "upload", params, query: whose },
  ({ params, query, actor }) => getFile({ ...params, ...query }, actor),
);

export const PUT = route(
  { summary: "Upload a data file as tables", upload: true, allow: "upload", params, query: options },
  ({ params, query, actor, request }) => {
    const { preview, ...choices } = query;
    const bytes = bodyChunks(request, mostBytesOf(params.name));
    const upload = { name: params.name, bytes, choices, signal: request.signal };
    return preview ? previewFile(upload, actor) : importFile(upload, actor);
  },
);

export const PATCH = route(
  {
    summary: "Correct an uploaded file's columns",
    allow: "upload",
    params,
    query: whose,
    body: z.object({ tables: notesSchema }),
  },
  ({ params, query, body, actor }) => annotateFile({ ...params, ...query }, body.tables, actor),
);

export const DELETE = route(
  { summary: "Delete an uploaded file", allow: "upload", params, query: whose },
  ({ params, query, actor }) => deleteFile({ ...params, ...query }, actor),
);
