// Lets a skill's module import "askwarden", and be an ES module, in a folder that is no package at all.
const entryPoint = new URL("../../skills/define-skill.mjs", import.meta.url).href;

export async function resolve(specifier, context, nextResolve) {
  if (specifier === "askwarden") return { url: entryPoint, format: "module", shortCircuit: true };
  const resolved = await nextResolve(specifier, context);
  const isItsOwn = specifier.endsWith("?skill") || (specifier.startsWith(".") && context.parentURL?.endsWith("?skill"));
  if (!isItsOwn || !/\.m?[jt]s(\?skill)?$/.test(resolved.url)) return resolved;
  return { ...resolved, url: resolved.url.replace(/(\?skill)?$/, "?skill"), format: "module" };
}
