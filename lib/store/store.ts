import type pg from "pg";
import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import type { PrismaClient } from "./generated/client";

export type OpenStore = {
  prisma: PrismaClient;
  pool: pg.Pool;
  /** Random, and made with the store: it tells this installation's data from another's. */
  installationId: string;
  close(): Promise<void>;
};

export const storeSlot = singleton<{ open?: OpenStore }>("store", () => ({}));

/**
 * Askwarden's own data. Embedded, it has one connection: keep transactions short, and inside one use only the
 * transaction's client, so record no audit event there.
 */
export function store(): PrismaClient {
  return opened().prisma;
}

/** The same connections, for libraries and the few statements that Prisma cannot express. */
export function storePool(): pg.Pool {
  return opened().pool;
}

export function installationId(): string {
  return opened().installationId;
}

function opened(): OpenStore {
  const { open } = storeSlot();
  if (!open) throw new AppError("unavailable", "Askwarden is starting or stopping. Try again in a moment.");
  return open;
}
