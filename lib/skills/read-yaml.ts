import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { messageOf } from "@/lib/errors";
import { errorAt } from "./problems";
import type { Path, Problem } from "./skill";

export type ReadYaml<T> = { value?: T; problems: Problem[]; lineOf: (path: Path) => number };

const kinds: Record<string, string> = { string: "text", array: "a list", object: "a mapping", record: "a mapping" };

/** Reads YAML (or JSON) against a schema. Scalars stay as they were typed, so `1.10` and `007` lose nothing. */
export function readYaml<T>(file: string, text: string, schema: z.ZodType<T>): ReadYaml<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "silent" });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const lineOf = (path: Path): number => lineAt(offsetOf(document.contents, path) ?? 0);
  const failed = (problems: Problem[]): ReadYaml<T> => ({ problems, lineOf });

  // What follows the first slip is mostly its echo.
  const [slip] = document.errors;
  if (slip) return failed([errorAt(file, lineAt(slip.pos[0]), `This is not valid YAML. ${slip.message}.`)]);

  let data: unknown;
  try {
    data = plainData(document);
  } catch (error) {
    return failed([errorAt(file, 1, `This is not valid YAML. ${messageOf(error)}.`)]);
  }
  const parsed = schema.safeParse(data, { reportInput: true });
  if (parsed.success) return { value: parsed.data, problems: [], lineOf };
  return failed(parsed.error.issues.flatMap(explain).map(({ path, message }) => errorAt(file, lineOf(path), message)));
}

function plainData(document: Document): unknown {
  visit(document, {
    Alias(_, { source }, ancestors) {
      const isInsideItself = ancestors.some((node) => isNode(node) && node.anchor === source);
      if (isInsideItself) throw new Error(`*${source} refers to what it is part of`);
    },
    Scalar(_, node) {
      if (/[\0\p{Cs}]/u.test(String(node.value))) throw new Error("An escape in it stands for no character");
      if (typeof node.value === "number" || typeof node.value === "boolean") node.value = node.source;
    },
    Pair(_, pair) {
      const isEmpty = pair.value === null || (isScalar(pair.value) && pair.value.value === null);
      if (isEmpty) pair.value = Object.assign(document.createNode(null), { value: undefined });
    },
  });
  return document.toJS() ?? {};
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(node: unknown, [step, ...rest]: Path): number | undefined {
  if (step === undefined) return undefined;
  if (isMap(node)) {
    const pair = node.items.find(({ key }) => isScalar(key) && String(key.value) === String(step));
    return pair && (offsetOf(pair.value, rest) ?? startOf(pair.key));
  }
  const item = isSeq(node) ? node.items[Number(step)] : undefined;
  return offsetOf(item, rest) ?? startOf(item);
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

function explain(issue: z.core.$ZodIssue): { path: Path; message: string }[] {
  const path = issue.path as Path;
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ path: [...path, key], message: `"${key}" is not a known key here.` }));
  }
  const subject = path.findLast((step) => typeof step === "string");
  const named = subject === undefined ? "The file" : `"${subject}"`;
  return [{ path, message: `${typeof path.at(-1) === "number" ? `An item of ${named}` : named} ${causeOf(issue)}.` }];
}

function causeOf(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  if (issue.code !== "invalid_type") return issue.message;
  if (issue.input === undefined) return "is missing";
  const advice = issue.expected === "string" ? ". Put it in quotes if it holds a colon or a bracket" : "";
  return `must be ${kinds[issue.expected] ?? issue.expected}${advice}`;
}
