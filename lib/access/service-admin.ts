import { existsSync } from "node:fs";
import { join } from "node:path";
import { record } from "@/lib/audit/record";
import { config } from "@/lib/config";
import { writePrivateFile } from "@/lib/store/private-file";
import { store } from "@/lib/store/store";
import { systemActor } from "./actor";
import { adminRole } from "./role";
import { issueToken } from "./tokens";
import { requireUser, userOf } from "./users";

const email = "service-admin@askwarden.invalid";

/**
 * Leaves an admin's API token in the data folder, for the command line and scripts. A revoked token stays revoked
 * while its file is there, and a disabled service admin gets no new one.
 */
export async function ensureAdminToken(): Promise<void> {
  const file = join(config().dataDir, "admin-token");
  const data = { email, role: adminRole.name, service: true };
  const { count: created } = await store().user.createMany({ data, skipDuplicates: true });
  if (!created && existsSync(file)) return;
  const after = userOf(await requireUser(email));
  const details = { action: "user.save", subject: email, before: null, after };
  if (created) await record({ actor: systemActor, kind: "admin", details });
  if (after.disabled) return;
  writePrivateFile(file, (await issueToken(email, { name: "admin-token file" }, systemActor)).token);
}
