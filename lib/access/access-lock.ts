import type { Prisma } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";

export type Transaction = Prisma.TransactionClient;

/** A transaction that waits for every other change of access, on any replica. */
export function withAccessLock<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
  return store().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('askwarden.access'))`;
    return work(tx);
  });
}
