import { route } from "@/app/api/_http/route";
import { verifyLog } from "@/lib/audit/verify";

export const POST = route({ allow: "read-audit" }, () => verifyLog());
