import { z } from "zod";
import { countInAddress, searchText } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { tablePage } from "@/lib/sources/overview";
import { requireSource } from "@/lib/sources/registry";
import { params } from "../params";

const query = z.object({
  q: searchText.default(""),
  offset: countInAddress.default(0),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

export const GET = route(
  { summary: "List a source's tables", allow: "admin", params, query },
  async ({ params, query }) => tablePage(await requireSource(params.name), query),
);
