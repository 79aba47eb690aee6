const root = new URL("..", import.meta.url).href;
const mark = "?operator";

export function resolve(specifier, context, nextResolve) {
  const parent = context.parentURL ?? "";
  // An operator's module may import "askwarden", and is an ES module, in a folder that is no package at all.
  if (specifier === "askwarden") return { url: `${root}bin/entry-point.mjs`, format: "module", shortCircuit: true };
  const isTheirs = specifier.endsWith(mark) || (specifier.startsWith(".") && parent.endsWith(mark));
  const resolved = nextResolve(specifier.replace(mark, ""), context);
  return isTheirs ? asOperatorModule(resolved) : resolved;
}

function asOperatorModule(resolved) {
  const [url] = resolved.url.split("?");
  return /\.m?[jt]s$/.test(url) ? { ...resolved, url: url + mark, format: "module" } : resolved;
}
