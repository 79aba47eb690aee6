import { createHash } from "node:crypto";

/** The built-in source of uploaded tables. */
export const filesSource = "files";

/** The schema of a user's uploads. Others see the name once a table is granted, so it does not say whose it is. */
export function ownSchema(userId: string): string {
  return `u_${createHash("sha256").update(`uploads ${userId}`).digest("hex").slice(0, 16)}`;
}
