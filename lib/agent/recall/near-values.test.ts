import * as fc from "fast-check";
import { distance } from "fastest-levenshtein";
import { expect, test } from "vitest";
import { matchesOf, shelve, soughtAs } from "./near-values";

const near = (phrase, values) => matchesOf([soughtAs(phrase)], shelve(values, String)).map(({ value }) => value);

test.each([
  ["rome", ["rome", "rime"], ["rome"]],
  ["boston", ["bostn", "bostan", "bastan", "poston"], ["bostn", "bostan"]],
  ["cincinnati", ["cinsinati", "censinati"], ["cinsinati"]],
  ["order1001", ["order1002", "order1001"], ["order1001"]],
])("%s may slip as far as its length allows", (phrase, values, found) => expect(near(phrase, values)).toEqual(found));

test("the shortcuts lose no value that a comparison with each would find", async () => {
  const letter = fc.constantFrom(..."abcdefxyz_é上海");
  const edit = fc.record({ at: fc.nat(12), drop: fc.nat(1), add: fc.option(letter, { nil: "" }) });
  const edited = (text, edits) =>
    edits.reduce((letters, { at, drop, add }) => letters.toSpliced(at, drop, add), [...text]).join("");
  const property = fc.property(
    fc.string({ unit: letter, minLength: 2, maxLength: 14, size: "max" }),
    fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 10 }),
    (phrase, edits) => {
      const values = edits.map((some) => edited(phrase, some));
      const { allowed } = soughtAs(phrase);
      const wanted = values.filter((value) => value[0] === phrase[0] && distance(value, phrase) <= allowed);
      expect(near(phrase, values).sort()).toEqual(wanted.sort());
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
