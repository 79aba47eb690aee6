import { route } from "@/app/api/_http/route";
import { can } from "@/lib/access/actor";
import { openingsFor } from "@/lib/sandbox/grants";
import { overviewOf } from "@/lib/sources/overview";
import { listSources } from "@/lib/sources/registry";

export const GET = route({ summary: "List sources", allow: "signed-in" }, async ({ actor }) => {
  if (can(actor, "admin")) return { sources: (await listSources()).map(overviewOf) };
  const openings = await openingsFor(actor);
  return { sources: openings.map(({ source: { name, description } }) => ({ name, description })) };
});
