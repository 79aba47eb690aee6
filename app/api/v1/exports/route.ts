import { route } from "@/app/api/_http/route";
import { exportInputSchema, exportResult } from "@/lib/conversations/export-result";

export const POST = route(
  { summary: "Export a result as CSV or XLSX", allow: "export", body: exportInputSchema },
  async ({ actor, body }) => {
    const { name, contentType, bytes } = await exportResult(body, actor);
    return new Response(new Uint8Array(bytes), {
      headers: {
        "content-type": contentType,
        "content-disposition": `attachment; filename="${name}"`,
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
      },
    });
  },
);
