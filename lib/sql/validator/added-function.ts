import type { SourceGrant } from "@/lib/access/grant";
import { nearestName } from "./hints";
import { refuse } from "./refusal";

/** The schema and name of the function that an admin allowed, if the call means one. */
export function addedFunction(path: string[], grant: SourceGrant): [string, string] | undefined {
  const [name = "", schema, ...rest] = path.toReversed();
  const added = grant.functions.filter((full) => full.slice(full.indexOf(".") + 1) === name && full.includes("."));
  const schemas = added.map((full) => full.slice(0, full.indexOf(".")));
  const wanted = schema === undefined ? [...grant.searchPath, ...schemas] : [schema];
  const found = wanted.find((candidate) => schemas.includes(candidate));
  return found !== undefined && rest.length === 0 ? [found, name] : undefined;
}

/** `substitutes` says what to write instead of another engine's function. */
export function refuseFunction(path: string[], allowed: string[], substitutes: Map<string, string>): never {
  const name = path.at(-1)?.toLowerCase() ?? "";
  const near = nearestName(name, allowed);
  const substitute = substitutes.get(name) ?? (near === path.at(-1) ? undefined : near);
  const hint = substitute ? `Try ${substitute}.` : "Use built-in functions that only compute a value.";
  return refuse("function", `The function ${path.join(".")} is unknown or not allowed.`, hint);
}
