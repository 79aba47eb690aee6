import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { z } from "zod";
import { shapeLimits } from "./_http/check-shape";
import { parseInput, readJson } from "./_http/input";

/** Judged behind the schema, or left unread. */
const boundedElsewhere = [
  "POST sql body.sql",

  "POST review/[runId]/run body.sql",
  "POST mcp body",
  "PUT roles/[name] body.name",
  "PUT roles/[name] body.version",
  "PUT roles/[name] body.problems",
];
const skillFiles = /^\w+ skills\/\[name\]\S* body\.files\.\*$/;
const anyJson = /\.extraFields\.\*$/;

/** The places in a JSON Schema that take a text or a list of any length, or any value at all. */
function openPlaces(schema, path: string): string[] {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((choice) => openPlaces(choice, path));
  if (schema.type === "object") {
    const fields = { ...schema.properties, ...(schema.propertyNames && { "*": schema.additionalProperties }) };
    return Object.entries(fields).flatMap(([name, field]) => openPlaces(field, `${path}.${name}`));
  }
  if (schema.type === "array") return schema.maxItems ? openPlaces(schema.items, `${path}.*`) : [path];
  if (schema.type !== "string") return schema.type ? [] : [path];
  const hasShortPattern = /^\^[^*+]*\$$/.test(schema.pattern ?? "");
  return schema.maxLength || schema.enum || schema.const || /^date/.test(schema.format) || hasShortPattern
    ? []
    : [path];
}

/** A text that is read as a number or a switch is open only on its way in. */
function openInputs(schema: z.ZodType, path: string): string[] {
  const [given = [], read = []] = (["input", "output"] as const).map((io) =>
    openPlaces(z.toJSONSchema(schema, { io, unrepresentable: "any" }), path),
  );
  return given.filter((place) => read.some((other) => place.startsWith(other)));
}

it("bounds every text and list that a route takes", async () => {
  const root = join(import.meta.dirname, "v1");
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith("route.ts"));
  const open: string[] = [];
  for (const file of files) {
    const path = file.replaceAll("\\", "/").replace("/route.ts", "");
    for (const [method, { rule }] of Object.entries<{ rule }>(await import(join(root, file)))) {
      for (const part of ["params", "query", "body"]) {
        if (rule[part]) open.push(...openInputs(rule[part], `${method} ${path} ${part}`));
      }
    }
  }
  const unexplained = open.filter((place) => !skillFiles.test(place) && !anyJson.test(place));
  expect(unexplained.sort()).toEqual(boundedElsewhere.sort());
});

it.each([
  { words: "levels deep", json: `${"[".repeat(100_000)}${"]".repeat(100_000)}` },
  { words: "entries", json: JSON.stringify({ list: Array(shapeLimits.entries + 1).fill(0) }) },
  { words: "a key of", json: `{"${"k".repeat(shapeLimits.keyCharacters + 1)}": 0}` },
])("refuses JSON by its shape: $words", ({ words, json }) => {
  expect(() => parseInput(z.json(), JSON.parse(json))).toThrow(words);
});

it("takes JSON at the limits of its shape", () => {
  const nested = JSON.parse(`${"[".repeat(shapeLimits.depth - 1)}${"]".repeat(shapeLimits.depth - 1)}`);
  const value = { nested, ["k".repeat(shapeLimits.keyCharacters)]: Array(shapeLimits.entries).fill(0) };
  expect(parseInput(z.json(), value)).toEqual(value);
});

it("refuses a body that is too long, or is not UTF-8", async () => {
  const read = (body) => readJson(new Request("http://127.0.0.1/", { method: "POST", body }));
  await expect(read(`"${"a".repeat(1_000_000)}"`)).rejects.toMatchObject({ code: "too_large" });
  await expect(read(Buffer.from('"caf\xe9"', "latin1"))).rejects.toMatchObject({ code: "malformed" });
});
