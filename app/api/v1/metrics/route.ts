import { route } from "@/app/api/_http/route";
import { metrics } from "@/lib/metrics";

// It needs no permission, so that the scraper can hold a token that opens nothing else.
export const GET = route({ summary: "This replica's metrics, for Prometheus", allow: "signed-in" }, async () => {
  const { registry } = metrics();
  const headers = { "content-type": registry.contentType };
  return new Response(await registry.metrics(), { headers });
});
