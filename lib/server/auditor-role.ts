import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { saveRole } from "@/lib/authoring/save-role";
import { isAppError } from "@/lib/errors";
import { readSetting, writeSetting } from "@/lib/store/settings";

const offered = "auditor-role-offered";

/** Makes the role "auditor" at the first start. From then on it is a role like any other, to change or delete. */
export async function ensureAuditorRole(): Promise<void> {
  if (await readSetting(offered)) return;
  const description = "Reads the audit log, questions and SQL included, and no data.";
  const policy = roleSchema.parse({ description, permissions: ["read-audit"] });
  await saveRole("auditor", policy, systemActor, 0).catch((error: unknown) => {
    // Another replica was first.
    if (!isAppError(error) || error.code !== "conflict") throw error;
  });
  await writeSetting(offered, true);
}
