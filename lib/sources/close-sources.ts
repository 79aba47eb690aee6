import { closeFilesDatabase } from "./files-database";
import { unloadSources } from "./loaded-sources";

/** Closes every connection to a source, and the files database. */
export async function closeSources(): Promise<void> {
  unloadSources(() => true);
  await closeFilesDatabase();
}
