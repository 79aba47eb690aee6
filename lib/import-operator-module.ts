import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { singleton } from "./singleton";

const registerHooks = singleton("module-hooks", () => {
  register("../bin/module-hooks.mjs", import.meta.url);
  return true;
});

/** Runs a module from the operator's own disk, which may import "askwarden" without having installed it. */
export function importOperatorModule(path: string): Promise<Record<string, unknown>> {
  registerHooks();
  return import(`${pathToFileURL(path)}?operator`);
}
