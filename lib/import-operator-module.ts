import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { config } from "./config";

/** Runs a module from the operator's own disk. By its mark, bin/module-hooks.mjs takes it for an ES module. */
export async function importOperatorModule(path: string): Promise<Record<string, unknown>> {
  await import(pathToFileURL(join(config().home, "bin", "load-typescript.mjs")).href);
  return import(`${pathToFileURL(path)}?operator`);
}
