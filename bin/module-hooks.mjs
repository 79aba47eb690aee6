const root = new URL("..", import.meta.url).href;
const mark = "?operator";

/** Node runs this in a thread of its own or, from version 22 on, in line, so `nextResolve` may or may not give a promise. */
export function resolve(specifier, context, nextResolve) {
  const parent = context.parentURL ?? "";
  // An operator's module may import "askwarden", and is an ES module, in a folder that is no package at all.
  if (specifier === "askwarden") return { url: `${root}bin/entry-point.mjs`, format: "module", shortCircuit: true };
  const isTheirs = specifier.endsWith(mark) || (specifier.startsWith(".") && parent.endsWith(mark));
  const resolved = nextResolve(specifier, context);
  if (!isTheirs) return resolved;
  return resolved instanceof Promise ? resolved.then(asOperatorModule) : asOperatorModule(resolved);
}

function asOperatorModule(resolved) {
  const url = resolved.url.replace(mark, "");
  return /\.m?[jt]s$/.test(url) ? { ...resolved, url: url + mark, format: "module" } : resolved;
}
