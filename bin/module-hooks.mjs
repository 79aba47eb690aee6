// Lets an operator's module import "askwarden", and be an ES module, in a folder that is no package at all.
const entryPoint = new URL("entry-point.mjs", import.meta.url).href;
const mark = "?operator";

export async function resolve(specifier, context, nextResolve) {
  if (specifier === "askwarden") return { url: entryPoint, format: "module", shortCircuit: true };
  const resolved = await nextResolve(specifier, context);
  const isTheirs = specifier.endsWith(mark) || (specifier.startsWith(".") && context.parentURL?.endsWith(mark));
  const url = resolved.url.replace(mark, "");
  return isTheirs && /\.m?[jt]s$/.test(url) ? { ...resolved, url: url + mark, format: "module" } : resolved;
}
