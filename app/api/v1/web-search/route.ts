import { route } from "@/app/api/_http/route";
import { saveWebSearch, webSearchSchema } from "@/lib/tools/web-search";

export const PUT = route({ allow: "admin", body: webSearchSchema }, ({ body, actor }) => saveWebSearch(body, actor));

export const DELETE = route({ allow: "admin" }, ({ actor }) => saveWebSearch(undefined, actor));
