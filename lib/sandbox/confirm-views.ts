import { systemActor } from "@/lib/access/actor";
import { singleton } from "@/lib/singleton";
import { refreshByName } from "@/lib/sources/refresh";
import type { Source } from "@/lib/sources/source";

type Check = { done: Promise<void>; goodUntil: number };

const leastMs = 1000;
// A large catalog is read less often, so that reading it takes a tenth of the time at most.
const restFactor = 10;

const checks = singleton("view-checks", () => new Map<string, Check>());

/**
 * A view can be redefined to show what a role hides, and no query would fail for it. So before a restricted role uses
 * one, the catalog is read again, unless that has just been done.
 */
export function recheckViews({ name }: Source): Promise<void> {
  const last = checks().get(name);
  const startedAt = performance.now();
  if (last && startedAt < last.goodUntil) return last.done;
  const check: Check = {
    goodUntil: Infinity,
    done: refreshByName(name, systemActor).finally(() => {
      const now = performance.now();
      check.goodUntil = now + Math.max(leastMs, restFactor * (now - startedAt));
    }),
  };
  checks().set(name, check);
  return check.done;
}
