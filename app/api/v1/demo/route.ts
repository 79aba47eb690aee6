import { route } from "@/app/api/_http/route";
import { removeDemo } from "@/lib/server/demo/remove-demo";
import { presentSources } from "@/lib/server/demo/sources";

export const GET = route({ allow: "admin" }, async () => ({ sources: await presentSources() }));

export const DELETE = route({ allow: "admin" }, ({ actor }) => removeDemo(actor));
