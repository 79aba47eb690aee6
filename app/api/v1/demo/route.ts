import { route } from "@/app/api/_http/route";
import { removeDemo } from "@/lib/server/demo/remove-demo";

export const DELETE = route({ summary: "Remove the demo", allow: "admin" }, ({ actor }) => removeDemo(actor));
