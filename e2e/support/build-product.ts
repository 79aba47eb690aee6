import { execFileSync } from "node:child_process";

const prepare = new URL("../../bin/prepare.mjs", import.meta.url);

/** Builds the pages if their sources have changed. A failed build ends its own process, not the test runner. */
export default function buildProduct(): void {
  const script = `(await import(${JSON.stringify(prepare)})).build()`;
  execFileSync(process.execPath, ["--input-type=module", "--eval", script], { stdio: "inherit" });
}
