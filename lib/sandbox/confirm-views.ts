import { type Actor, systemActor } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import type { TableKey } from "@/lib/sources/catalog";
import { refreshByName } from "@/lib/sources/refresh";
import { findSource } from "@/lib/sources/registry";
import type { Source } from "@/lib/sources/source";
import { viewStamp } from "@/lib/sources/view-stamp";
import { type Opening, openingOf } from "./grants";

type Call = { actor: Actor; purpose: string; signal?: AbortSignal };

/** For each source, the last stamp of its views, and the source with a catalog that was read after that. */
const checks = singleton("view-checks", () => new Map<string, { stamp: string; source: Promise<Source> }>());

/**
 * A view can be redefined to show what a role hides, and no query would fail for it. A check beforehand would leave a
 * moment for that. So this follows the query, and throws if its rows or its error must not be seen.
 */
export async function confirmViews(call: Call, { source, grant }: Opening, tables: TableKey[]): Promise<void> {
  const { actor, purpose } = call;
  const views = tables.filter((table) => grant.tables.get(table)?.stored.reads);
  // What the system learns is later served to restricted roles.
  const isForOthers = purpose === "values";
  const isRestricted = Object.hasOwn(actor.role.reviewedColumns, source.name);
  if (views.length === 0 || source.builtIn || !(isRestricted || isForOthers)) return;

  const current = await asItStands(source, call);
  if (current.version <= source.version) return;
  const granted = (await openingOf(actor, current))?.grant.tables;
  if (isForOthers || !views.every((view) => granted?.has(view))) throw changed();
}

async function asItStands(source: Source, { actor, signal }: Call): Promise<Source> {
  const stamp = await viewStamp(source, { userId: actor.id, signal });
  const last = checks().get(source.name);
  if (last?.stamp === stamp) return last.source;
  const reading = readAgain(source.name);
  checks().set(source.name, { stamp, source: reading });
  reading.catch(() => checks().delete(source.name));
  return reading;
}

async function readAgain(name: string): Promise<Source> {
  await refreshByName(name, systemActor);
  const source = await findSource(name);
  if (!source || source.problem) throw changed();
  return source;
}

function changed(): AppError {
  return new AppError("refused", "The database changed while the query ran.", "Try again.");
}
