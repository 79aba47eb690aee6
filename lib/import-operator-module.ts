import { pathToFileURL } from "node:url";

/** Runs a module from the operator's own disk. By its mark, bin/module-hooks.mjs takes it for an ES module. */
export function importOperatorModule(path: string): Promise<Record<string, unknown>> {
  return import(`${pathToFileURL(path)}?operator`);
}
