import { fileResponse } from "@/app/api/_http/file-response";
import { route } from "@/app/api/_http/route";
import { exportInputSchema, exportResult } from "@/lib/conversations/export-result";

export const POST = route(
  { summary: "Export a result as CSV or XLSX", allow: "export", body: exportInputSchema },
  async ({ actor, body }) => {
    const { name, contentType, bytes } = await exportResult(body, actor);
    return fileResponse(new Uint8Array(bytes), name, contentType);
  },
);
