import { systemActor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { collectionIndexOf, dropIndexesBut } from "@/lib/documents/collection-index";
import { stopReader } from "@/lib/documents/read-apart";
import { logFault } from "@/lib/log";
import { grantsFor } from "@/lib/sandbox/grants";
import { unrelatedTexts } from "@/lib/search/closeness";
import { modelState } from "@/lib/search/embedding-model";
import { type Entry, sharedEntries, sharedEntry } from "@/lib/search/entry";
import { stopIndexer, wantVectors } from "@/lib/search/indexer";
import { deleteVectorsBut } from "@/lib/search/stored-vectors";
import { shareUses } from "@/lib/search/table-use";
import { tableIndexOf } from "@/lib/search/tables/table-index";
import { store } from "@/lib/store/store";

/** Loads the indexes in the background. Returns the function that stops all of search's work. */
export function startSearch(): () => Promise<void> {
  const starting = Promise.all([refreshSearch(), shareUses()]).catch((error: unknown) =>
    logFault(error, "Loading the search index failed"),
  );
  return async () => {
    await starting;
    await Promise.all([stopIndexer(), stopReader(), shareUses()]);
  };
}

/** Brings this replica's indexes up to date with the store, and has whatever lacks a vector embedded. */
export async function refreshSearch(): Promise<void> {
  wantVectors(await currentEntries());
}

/** Deletes the stored vectors of texts that are gone, and of models that are no longer in use. */
export async function sweepVectors(): Promise<void> {
  const space = modelState().open?.space;
  // While the model is out of reach, nothing says which vectors are its own.
  if (!space && config().embeddings !== "none") return;
  const entries = [...(await currentEntries()), ...sharedEntries().values()];
  await deleteVectorsBut(
    space,
    entries.flatMap((entry) => entry?.hash ?? []),
  );
}

async function currentEntries(): Promise<(Entry | undefined)[]> {
  const { titles, wholes } = await tableIndexOf(await grantsFor(systemActor));
  const collections = await store().collection.findMany();
  dropIndexesBut(collections.map(({ name }) => name));
  const indexes = await Promise.all(collections.map(collectionIndexOf));
  const fixed: (Entry | undefined)[] = unrelatedTexts.map(sharedEntry);
  return fixed.concat(titles, wholes, ...indexes.map(({ keywords }) => keywords.items));
}
