// `npm test`: sets up what it needs, then runs the linter, the type checker and every suite.
import { build, install, run } from "./prepare.mjs";

install();
run("node_modules/@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
run("node_modules/typescript/bin/tsc", ["--noEmit"]);
run("node_modules/knip/bin/knip.js", ["--no-progress"]);
run("node_modules/vitest/vitest.mjs", ["run"]);
build();
await import("./load-typescript.mjs");
await import("../e2e/support/run-browser-tests.ts");
