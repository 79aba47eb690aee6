import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { findVersion } from "@/lib/authoring/skills/history";
import { entriesOf, writeZip } from "@/lib/skills/load/zip";
import { countInAddress, editing } from "../../skill-inputs";

export const GET = route(
  { summary: "Export a skill as a zip", ...editing, query: z.object({ version: countInAddress.optional() }) },
  async ({ params, query, actor }) => {
    const { name, files } = await findVersion(params.name, query.version, actor);
    const headers = {
      "content-type": "application/zip",
      "content-disposition": `attachment; filename="${name}.zip"`,
      "cache-control": "no-store",
    };
    return new Response(writeZip(entriesOf(name, files)), { headers });
  },
);
