import { route } from "@/app/api/_http/route";
import { loggedRead } from "@/lib/audit/logged-read";
import { overviewOf, periodSchema } from "@/lib/audit/overview";

export const GET = route({ summary: "Sum up a period", allow: "read-audit", query: periodSchema }, ({ actor, query }) =>
  loggedRead(actor, "overview", query, () => overviewOf(query)),
);
