import { route } from "@/app/api/_http/route";
import { saveWebSearch, webSearchSchema } from "@/lib/tools/web-search";

export const PUT = route(
  { summary: "Turn web search on, with its key", allow: "admin", body: webSearchSchema },
  ({ body, actor }) => saveWebSearch(body, actor),
);

export const DELETE = route({ summary: "Turn web search off", allow: "admin" }, ({ actor }) =>
  saveWebSearch(undefined, actor),
);
