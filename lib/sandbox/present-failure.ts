import { type Actor, systemActor } from "@/lib/access/actor";
import { adminRole } from "@/lib/access/role";
import { AppError, isAppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { refreshSource } from "@/lib/sources/registry";
import type { Source } from "@/lib/sources/source";

// The validator has resolved every name in the text, so these are about a name that the asker did not write: one in a
// row filter, or beneath a view. They are matched from the start of the message, where no query can put its own words.
const aboutTheCatalog = [
  /^(column|relation|schema) .* does not exist/,
  /^permission denied/,
  /^(Unknown column|Table '|View '|The user specified as a definer)/,
  /^\w+ command denied/,
];

const lastRefreshes = singleton("stale-catalogs", () => new Map<string, number>());

/** A database's error as the actor may read it. One that shows the catalog to be out of date also has it read again. */
export function presentFailure(error: unknown, actor: Actor, source: Source): unknown {
  if (!isAppError(error) || !aboutTheCatalog.some((pattern) => pattern.test(error.message))) return error;
  refreshSoon(source);
  if (actor.role.name === adminRole.name) return error;
  const message = "The database has changed, or does not let Askwarden read something that this query needs.";
  return new AppError("query_failed", message, "Try again in a moment. If it persists, tell an admin.");
}

function refreshSoon({ name }: Source): void {
  if (Date.now() - (lastRefreshes().get(name) ?? 0) < 60_000) return;
  lastRefreshes().set(name, Date.now());
  // A failure is kept on the source, where its page shows it.
  refreshSource(name, systemActor).catch(() => {});
}
