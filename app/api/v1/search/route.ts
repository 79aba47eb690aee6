import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { searchPassages } from "@/lib/documents/search-passages";
import { grantsFor } from "@/lib/sandbox/grants";
import { rankTables } from "@/lib/search/rank-tables";

const body = z.object({
  query: z.string().trim().min(1).max(4000),
  kind: z.enum(["tables", "passages"]),
  limit: z.int().min(1).max(100).default(10),
  collections: z.array(name).max(1000).optional(),
});

export const POST = route(
  { summary: "Search tables or passages", allow: ["ask", "sql", "upload"], body },
  async ({ actor, body, request }) => {
    const { query, kind, limit, collections } = body;
    const { signal } = request;
    if (kind === "passages") return { hits: await searchPassages({ actor, query, collections, limit, signal }) };
    const grants = await grantsFor(actor);
    const ranked = await rankTables(query, grants, { limit, actor, signal });
    const hits = ranked.map(({ source, table: key, score }) => {
      const table = grants.find((grant) => grant.source === source)?.tables.get(key)?.table;
      return { source, schema: table?.schema, table: table?.name, score };
    });
    return { hits };
  },
);
