import { AppError } from "@/lib/errors";
import { adapters } from "./adapters";
import { databaseOf } from "./address";
import { overviewOf } from "./overview";
import type { Source } from "./source";

/** The statements that make a login that can read this source's schemas and do nothing else. */
export function grantScriptOf(source: Source): string {
  if (source.builtIn) throw new AppError("invalid", "A built-in source has no login of its own.");
  const { schemas } = overviewOf(source);
  const database = databaseOf(source.target);
  return adapters[source.dialect].grantScript(database, schemas.length > 0 ? schemas : source.catalog.searchPath);
}
