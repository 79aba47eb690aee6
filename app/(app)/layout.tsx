import type { ReactNode } from "react";
import { can } from "@/lib/access/actor";
import { pageActor } from "@/lib/access/current-actor";
import { permissions } from "@/lib/access/role";
import { Shell } from "./_shell/shell";

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const actor = await pageActor();
  const held = permissions.filter((permission) => can(actor, permission));
  return <Shell viewer={{ email: actor.email, role: actor.role.name, permissions: held }}>{children}</Shell>;
}
