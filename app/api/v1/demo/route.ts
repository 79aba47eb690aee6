import { route } from "@/app/api/_http/route";
import { removeDemo } from "@/lib/server/demo/remove-demo";

export const DELETE = route({ allow: "admin" }, ({ actor }) => removeDemo(actor));
