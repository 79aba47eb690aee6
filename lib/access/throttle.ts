import { createHash } from "node:crypto";
import { RateLimiterPostgres } from "rate-limiter-flexible";
import { AppError } from "@/lib/errors";
import { storePool } from "@/lib/store/store";
import type { Actor } from "./actor";

export type Limit = { key: string; times: number; seconds: number };

/** Counts one attempt in the store, which all replicas share, and throws `rate_limited` past the limit. */
export async function throttle(limit: Limit, refusal: string): Promise<void> {
  const { consumedPoints, msBeforeNext } = await limiter(limit).penalty(storedKey(limit));
  if (consumedPoints > limit.times) {
    throw new AppError("rate_limited", refusal, `Try again in ${Math.ceil(msBeforeNext / 1000)} seconds.`);
  }
}

/** Counts one question against the role's rate, whether it is asked in a chat or to try a skill. */
export function throttleQuestions({ id, role }: Actor): Promise<void> {
  const times = role.questionsPerMinute;
  return throttle({ key: `ask:${id}`, times, seconds: 60 }, `Your role may ask ${times} questions a minute.`);
}

/** `throttle` for a caller to whom too many attempts are an answer rather than a failure. */
export async function isWithin(limit: Limit): Promise<boolean> {
  return (await limiter(limit).penalty(storedKey(limit))).consumedPoints <= limit.times;
}

/** Takes back an attempt that turned out to be a good one. */
export async function refund(limit: Limit): Promise<void> {
  await limiter(limit).reward(storedKey(limit));
}

export async function forgetExpiredLimits(): Promise<void> {
  await storePool().query("DELETE FROM rate_limits WHERE expire < $1", [Date.now()]);
}

function limiter({ times, seconds }: Limit): RateLimiterPostgres {
  return new RateLimiterPostgres({
    storeClient: storePool(),
    storeType: "pool",
    tableName: "rate_limits",
    tableCreated: true,
    clearExpiredByTimeout: false,
    points: times,
    duration: seconds,
  });
}

function storedKey({ key }: Limit): string {
  return createHash("sha256").update(key).digest("base64url");
}
