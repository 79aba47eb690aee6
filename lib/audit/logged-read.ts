import { LRUCache } from "lru-cache";
import { singleton } from "@/lib/singleton";
import type { Caller, Details } from "./event";
import { record } from "./record";

const recent = singleton("audit.reads", () => new LRUCache<string, true>({ max: 5000, ttl: 5 * 60_000 }));

/**
 * Hands over what was read of the log only once the reading is on record. The same person's same view is recorded
 * once in five minutes, whatever the page, so that a live tail or a collector does not fill the log with itself.
 */
export async function loggedRead<T>(actor: Caller, view: string, query: Details, read: () => Promise<T>): Promise<T> {
  const value = await read();
  const { cursor: _cursor, after: _after, limit: _limit, ...filter } = query;
  const key = JSON.stringify([actor.email, actor.role.name, view, filter]);
  if (!recent().has(key)) {
    await record({ actor, kind: "auth", details: { action: "audit.read", subject: view, filter } });
    recent().set(key, true);
  }
  return value;
}
