import { isGranted } from "@/lib/access/role";
import { listRoles } from "@/lib/access/roles";

/** The roles whose members, and whose model, will read the skill's text. */
export async function readersOf(name: string): Promise<string[]> {
  return (await listRoles()).filter((role) => isGranted(role.skills, name)).map((role) => role.name);
}
