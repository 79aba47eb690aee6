import { config } from "@/lib/config";
import { singleton } from "@/lib/singleton";
import { readSetting, writeSetting } from "@/lib/store/settings";
import { storePool } from "@/lib/store/store";

/**
 * What became of each part of the demo, by a key such as `role demo-analyst`. A part is "begun" before it is made, so
 * that after a kill it can be told from an admin's own of the same name, which is "taken".
 */
export type Progress = { removed?: boolean; parts: Record<string, "begun" | "made" | "taken"> };

const key = "demo";
const lockId = 72_707_401;
const queue = singleton("demo", () => ({ last: Promise.resolve<unknown>(undefined) }));

export async function readProgress(): Promise<Progress> {
  return (await readSetting<Progress>(key)) ?? { parts: {} };
}

export function writeProgress(progress: Progress): Promise<void> {
  return writeSetting(key, progress);
}

export function isOurs(progress: Progress, part: string): boolean {
  return progress.parts[part] === "begun" || progress.parts[part] === "made";
}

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
