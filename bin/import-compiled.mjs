// Compiles lib into dist once for each state of the sources. A loader hook would cost every process and worker thread
// 200 ms and a thread of its own, and a package comes with its dist, so it never compiles.
import { existsSync, renameSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { digestOf, filesUnder, root } from "./sources.mjs";

/** Imports a TypeScript module of lib, named from the package's root. */
export async function importCompiled(module) {
  process.env.ASKWARDEN_HOME = root;
  const sources = filesUnder("lib").filter((file) => /(?<!\.d|\.test)\.ts$/.test(file));
  const folder = join(root, "dist", digestOf(["package.json", ...sources]).slice(0, 16));
  if (!existsSync(folder)) await compile(sources, folder);
  return import(pathToFileURL(join(folder, module.replace(/\.ts$/, ".js"))).href);
}

/** The folder gets its name only when it is whole, and another process may have been quicker. */
async function compile(sources, folder) {
  const { build } = await import("esbuild");
  const unfinished = `${folder}.${crypto.randomUUID()}`;
  try {
    await build({
      absWorkingDir: root,
      entryPoints: sources,
      outbase: root,
      outdir: unfinished,
      format: "esm",
      platform: "node",
      target: "node26",
      bundle: true,
      packages: "external",
      plugins: [{ name: "file for file", setup: (build) => build.onResolve({ filter: /^(@\/|\.)/ }, compiledImport) }],
    });
    renameSync(unfinished, folder);
  } catch (error) {
    rmSync(unfinished, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
}

/** Nothing is bundled, so that a stack trace names the source's own file. */
function compiledImport({ kind, path, importer }) {
  if (kind === "entry-point") return undefined;
  const target = path.startsWith("@/") ? join(root, path.slice(2)) : resolve(dirname(importer), path);
  const specifier = relative(dirname(importer), target).replaceAll("\\", "/").replace(/\.ts$/, "");
  return { path: `./${specifier}.js`, external: true };
}
