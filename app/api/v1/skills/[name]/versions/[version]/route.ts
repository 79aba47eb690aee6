import { countInAddress } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { findVersion } from "@/lib/authoring/skills/history";
import { editing } from "../../../skill-inputs";

export const GET = route(
  { summary: "Read one version", ...editing, params: editing.params.extend({ version: countInAddress }) },
  ({ params, actor }) => findVersion(params.name, params.version, actor),
);
