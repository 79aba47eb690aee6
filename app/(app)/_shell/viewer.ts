"use client";

import { createContext, useContext } from "react";
import type { Permission } from "@/lib/access/role";

/** The signed-in person. `permissions` is spelt out in full, so an admin's holds them all. */
export type Viewer = { email: string; role: string; permissions: Permission[] };

export const ViewerContext = createContext<Viewer>({ email: "", role: "", permissions: [] });

/** For deciding what to offer. Every handler still authorises for itself. */
export function useViewer(): Viewer & { can: (permission: Permission) => boolean } {
  const viewer = useContext(ViewerContext);
  return { ...viewer, can: (permission) => viewer.permissions.includes(permission) };
}
