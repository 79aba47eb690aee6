import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";

/** As in docs/architecture.md. `lib` stands for the files that lie directly in it. */
const rows = [
  ["app", "lib/cli"],
  ["lib/server"],
  ["lib/authoring"],
  ["lib/evals"],
  ["lib/conversations"],
  ["lib/agent"],
  ["lib/skills"],
  ["lib/files", "lib/documents", "lib/tools"],
  ["lib/search"],
  ["lib/sandbox"],
  ["lib/sql"],
  ["lib/access"],
  ["lib/sources", "lib/models"],
  ["lib/audit"],
  ["lib/store"],
  ["lib/net"],
  ["lib"],
];

const root = join(import.meta.dirname, "..");
const imports = ["app", "lib"].flatMap(filesIn).flatMap(importsOf);

test("a folder imports only from the rows below its own", () => {
  const rowOf = (path: string) => rows.findIndex((row) => row.includes(folderOf(path)));
  const across = imports.filter(({ from, to }) => folderOf(from) !== folderOf(to));
  expect(across.length).toBeGreaterThan(1000);
  expect(across.filter(({ from, to }) => rowOf(from) < 0 || rowOf(to) <= rowOf(from))).toEqual([]);
});

function filesIn(folder: string) {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path));
}

function importsOf(from: string) {
  const found = readFileSync(join(root, from), "utf8").matchAll(/\b(?:from |import[ (])"((?:@|\.\.?)\/[^"]+)"/g);
  return [...found]
    .map(([, path]) => (path.startsWith("@/") ? path.slice(2) : posix.join(from, "..", path)))
    .filter((to) => !to.endsWith(".json"))
    .map((to) => ({ from, to }));
}

function folderOf(path: string) {
  const [top, second, third] = path.split("/");
  return top === "lib" && third ? `lib/${second}` : top;
}
