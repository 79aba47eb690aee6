import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");

const files = ["app", "lib"]
  .flatMap((top) => readdirSync(join(root, top), { recursive: true, encoding: "utf8" }).map((path) => `${top}/${path}`))
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /(?<!\.test)\.tsx?$/.test(path) && !/^lib\/(sources|store)\//.test(path))
  .map((path) => ({ path, code: readFileSync(join(root, path), "utf8").replace(/^import type [^;]*;/gm, "") }));

const filesWith = (pattern: RegExp) => files.filter(({ code }) => pattern.test(code)).map(({ path }) => path);

test("one file runs SQL on a source, and only the sandbox calls it", () => {
  expect(filesWith(/sources\/execute"/)).toEqual(["lib/sandbox/guarded-query.ts"]);
  expect(filesWith(/\bexecuteCall\b/).filter((path) => !path.startsWith("lib/sandbox/"))).toEqual([]);
});

test("nothing else reaches a source's connections, its address or a driver", () => {
  expect(filesWith(/sources\/(run-on-pool|loaded-sources|adapters|read-catalog|postgres\/|mysql\/)/)).toEqual([]);
  expect(filesWith(/(from |import\()"(pg|mysql2(\/.*)?|kysely)"/)).toEqual([]);
});

test("the files database is lent only to what fills it and to backups", () => {
  const borrowers = filesWith(/\b(withFilesDatabase|filesPool)\b/);
  expect(borrowers.length).toBeGreaterThan(0);
  expect(borrowers.filter((path) => !/^lib\/(files|server\/demo|server\/backup)\//.test(path))).toEqual([]);
});
