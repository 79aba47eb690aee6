import { config } from "@/lib/config";
import { singleton } from "@/lib/singleton";
import { storePool } from "@/lib/store/store";

const lockId = 72_707_401;
const queue = singleton("demo", () => ({ last: Promise.resolve<unknown>(undefined) }));

/** Runs work on the demo while no other does, in this process or in another replica. */
export function alone<T>(work: () => Promise<T>): Promise<T> {
  // The embedded store has one process, and one connection, which the work needs.
  const result = queue().last.then(() => (config().storeUrl ? underLock(work) : work()));
  queue().last = result.catch(() => {});
  return result;
}

async function underLock<T>(work: () => Promise<T>): Promise<T> {
  const client = await storePool().connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${lockId})`);
    return await work();
  } finally {
    // Closing the connection ends the transaction, and the lock with it.
    client.release(true);
  }
}
