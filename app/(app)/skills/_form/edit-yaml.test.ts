import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { clearAt, editYaml, removeAt, renameAt, setAt } from "./edit-yaml";
import { yamlView } from "./yaml-view";

const source = `# Owned by finance
version: 1.10
author: 007   # not a number
x-unknown: { kept: yes }

tables:
  public.stores:
  public.orders:
    columns:
      # in cents until 2020
      total: { unit: USD, synonyms: [revenue, 销售额] }
tags:
  - sales # the team
  - old
queries:
  - questions: How many?
    sql: |
      SELECT count(*)
      FROM orders
`;

describe("editYaml", () => {
  it("changes only the line that was edited", () => {
    expect(editYaml(source, setAt(["version"], "2.0.0"))).toBe(source.replace("1.10", "2.0.0"));
    expect(editYaml(source, setAt(["queries", 0, "sql"], "SELECT 1"))).toBe(source.replace(/\|\n.*/s, "SELECT 1\n"));
  });

  it("keeps a key's place and comment while its value is retyped", () => {
    const cleared = editYaml(source, clearAt(["author"]));
    expect(parse(cleared).author).toBeNull();
    expect(editYaml(cleared, setAt(["author"], "Data"))).toMatch(/version: 1.10\nauthor: Data +# not a number\nx-/);
  });

  it("keeps the comments of the items that stay in a list, and of a renamed key", () => {
    expect(editYaml(source, setAt(["tags"], ["sales", "new"]))).toContain("  - sales # the team\n  - new\n");
    const renamed = editYaml(source, renameAt(["tables", "public.orders", "columns", "total"], "amount"));
    expect(renamed).toMatch(/# in cents until 2020\n +amount: /);
  });

  it("writes under an empty entry, into an empty file, and takes an entry out again", () => {
    const path = ["tables", "public.stores", "columns", "id", "unit"];
    expect(yamlView(editYaml(source, setAt(path, "kg"))).text(path)).toBe("kg");
    const added = editYaml("# Nothing yet\n", setAt(["tests", 0], { question: "", sql: "" }));
    expect(added).toContain("# Nothing yet");
    expect(parse(added)).toEqual({ tests: [{ question: "", sql: "" }] });
    expect(parse(editYaml(added, removeAt(["tests", 0])))).toEqual({ tests: [] });
  });

  it("reads back whatever is typed, as does any other reader, and changes nothing else", async () => {
    const unit = fc.constantFrom(..."a1. \n\t:#-'\"[]{},|>~&*销", "null", "true", "---");
    const places = [["author"], ["queries", 0, "sql"], ["tables", "public.orders", "columns", "total", "unit"]];
    await fc.assert(
      fc.property(fc.string({ unit, minLength: 1, maxLength: 8 }), fc.constantFrom(...places), (typed, path) => {
        const edited = editYaml(source, setAt(path, typed));
        expect(yamlView(edited).text(path)).toBe(typed);
        const expected = parse(source);
        path.slice(0, -1).reduce((node, step) => node[step], expected)[path.at(-1)] = typed;
        expect(parse(edited)).toEqual(expected);
        expect(edited.match(/# (Owned|not a|in cents|the team)/g)).toHaveLength(4);
      }),
      { seed: 4, numRuns: 400 },
    );
  });
});

describe("yamlView", () => {
  it("tells which entry a line belongs to", () => {
    const view = yamlView(source);
    expect([6, 7, 8].filter((line) => view.covers(["tables", "public.stores"], line))).toEqual([7]);
    expect([15, 16, 19].filter((line) => view.covers(["queries", 0], line))).toEqual([16, 19]);
  });

  it("says what a form cannot edit safely", () => {
    const obstacles = ["a: [", "- a", "a: &x 1\nb: *x", "", "a: 1"].map((text) => yamlView(text).obstacle);
    expect(obstacles).toEqual(["syntax", "syntax", "aliases", undefined, undefined]);
  });
});
