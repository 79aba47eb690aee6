import { z } from "zod";
import { countInAddress } from "@/app/api/_http/fields";
import { fileResponse } from "@/app/api/_http/file-response";
import { route } from "@/app/api/_http/route";
import { findVersion } from "@/lib/authoring/skills/history";
import { entriesOf, writeZip } from "@/lib/skills/load/zip";
import { editing } from "../../skill-inputs";

export const GET = route(
  { summary: "Export a skill as a zip", ...editing, query: z.object({ version: countInAddress.optional() }) },
  async ({ params, query, actor }) => {
    const { name, files } = await findVersion(params.name, query.version, actor);
    return fileResponse(writeZip(entriesOf(name, files)), `${name}.zip`, "application/zip");
  },
);
