import { setTimeout as sleep } from "node:timers/promises";
import { isAppError } from "@/lib/errors";
import { showProgress } from "./output";

/** Waits out the role's limit of questions a minute. */
export async function patiently<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const isLimit = isAppError(error) && error.code === "rate_limited";
    const seconds = isLimit ? /\d+(?= seconds)/.exec(error.hint ?? "")?.[0] : undefined;
    if (seconds === undefined) throw error;
    showProgress(`The role's limit is reached. Waiting for ${seconds} seconds.`);
    await sleep(Number(seconds) * 1000);
    return patiently(work);
  }
}
