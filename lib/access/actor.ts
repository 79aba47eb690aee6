import { z } from "zod";
import { adminRole, type Permission, type Role } from "./role";

const attributeValue = z.union([z.string().max(1000), z.number(), z.boolean()]);

export const attributesSchema = z.record(
  z.string().regex(/^[A-Za-z_]\w{0,63}$/, "must be letters, digits and underscores"),
  z.union([attributeValue, z.array(attributeValue).max(1000)]),
);

export type Attributes = z.infer<typeof attributesSchema>;

/** Whoever a call is made for, with the role that they hold at this moment. */
export type Actor = { id: string; email: string; role: Role; attributes: Attributes };

/** Askwarden itself, for start-up and background work. It is audited like anyone else. */
export const systemActor: Actor = { id: "system", email: "system", role: adminRole, attributes: {} };

export function can(actor: Pick<Actor, "role">, permission: Permission): boolean {
  return actor.role.permissions.includes(permission) || actor.role.permissions.includes("admin");
}
