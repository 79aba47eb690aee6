import { route } from "@/app/api/_http/route";
import { can } from "@/lib/access/actor";
import { type IndexStatus, indexStatus } from "@/lib/search/indexer";
import { refreshSearch } from "@/lib/server/refresh-search";

export const GET = route(
  { summary: "Show the progress of indexing", allow: "signed-in" },
  async ({ actor }): Promise<IndexStatus> => {
    await refreshSearch();
    const status = indexStatus();
    // The count takes in tables and collections that others may not know of.
    return can(actor, "admin") ? status : { pending: Math.min(status.pending, 1), mode: status.mode };
  },
);
