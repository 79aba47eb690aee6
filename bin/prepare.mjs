// Brings a checkout up to date, skipping what is current. It runs before any package exists, so it is plain JavaScript.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf, filesUnder, root } from "./sources.mjs";
import { unlinkExternals } from "./unlink-externals.mjs";

const buildInputs = ["app", "bin", "lib", "middleware.ts", "next.config.mjs", "package-lock.json", "prisma/schema"];

export function install() {
  if (!isInstalled()) {
    console.log("Installing packages…");
    // The last flag is for `npm pack --dry-run`, whose settings reach this npm too.
    run(process.env.npm_execpath, [
      "ci",
      "--include=dev",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--no-dry-run",
    ]);
  }
  whenChanged(["prisma/schema", "package-lock.json"], "lib/store/generated/inputs", () =>
    // Generating needs no schema engine, but would download one unless it is told of a binary.
    runQuietly("node_modules/prisma/build/index.js", ["generate"], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath }),
  );
}

export function build() {
  whenChanged(buildInputs, ".next/inputs", () => {
    console.log("Building, which takes up to a minute…");
    runQuietly("node_modules/next/dist/bin/next", ["build"]);
    unlinkExternals(join(root, ".next"));
    rmSync(join(root, "dist"), { recursive: true, force: true });
  });
  runQuietly("bin/worker.mjs", ["lib/store/embedded/initdb-worker.ts"]);
}

/** Runs a Node program in the checkout, and ends this process if it fails. */
export function run(program, args, variables = {}, stdio = "inherit") {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", ...variables };
  const { status, output } = spawnSync(process.execPath, [program, ...args], {
    cwd: root,
    env,
    stdio,
    maxBuffer: 2 ** 26,
  });
  if (status === 0) return;
  console.error(output?.join("") ?? "");
  process.exit(status ?? 1);
}

/** Shows what the program printed only if it fails. */
function runQuietly(program, args, variables) {
  run(program, args, variables, "pipe");
}

function isInstalled() {
  const packagesOf = (lockfile) => JSON.parse(readFileSync(join(root, lockfile), "utf8")).packages;
  if (!existsSync(join(root, "node_modules/.package-lock.json"))) return false;
  const installed = packagesOf("node_modules/.package-lock.json");
  return Object.entries(packagesOf("package-lock.json")).every(
    ([path, wanted]) => path === "" || wanted.optional || installed[path]?.version === wanted.version,
  );
}

function whenChanged(inputs, stampFile, work) {
  const digest = digestOf(inputs.flatMap(filesUnder).filter((path) => !/\.test\.ts$|generated/.test(path)));
  const stamp = join(root, stampFile);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  work();
  writeFileSync(stamp, digest);
}
