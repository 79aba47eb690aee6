import type { SourceGrant } from "@/lib/access/grant";
import type { Expression } from "../query";
import { columnHint, qualifierHint } from "./hints";
import { refuse } from "./refusal";
import { type Entry, type Field, isSameName, keyOf, type Scope, spend } from "./scope";
import type { Requalify } from "./syntax";

/** Expanding a star costs about as much for each column as looking at ten. */
const stepsPerOutput = 10;

/** `path` is a column's name, after its table's and schema's if the text gives them. */
export function resolveColumn(scope: Scope, path: string[], requalify: Requalify): Expression {
  const name = path.at(-1) ?? "";
  scope.context.mentioned.add(keyOf(name, scope.context));
  if (path.length === 1) return resolveBareName(scope, name, requalify);
  const entry = findEntry(scope, path.slice(0, -1), requalify);
  // PostgreSQL would take an unknown name after a dot for a function, and call it.
  return (matchingField(scope, entry.fields, name) ?? refuseColumn(scope, path)).read();
}

export function expandStar(scope: Scope, qualifier: string[], requalify: Requalify): Field[] {
  const { fields } = qualifier.length === 0 ? scope : findEntry(scope, qualifier, requalify);
  spend(scope.context, fields.length * stepsPerOutput);
  return fields;
}

export function wholeRow(scope: Scope, qualifier: string[], requalify: Requalify): Expression {
  const operands = expandStar(scope, qualifier, requalify).map((field) => field.read());
  return { kind: "other", form: "whole-row", operands };
}

/** The column of this name at the scope's own level, as USING needs it. */
export function onlyField(scope: Scope, name: string): Field {
  scope.context.mentioned.add(keyOf(name, scope.context));
  return matchingField(scope, scope.fields, name) ?? refuseColumn(scope, [name]);
}

function resolveBareName(from: Scope, name: string, requalify: Requalify): Expression {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const output = matchingOutput(scope, name);
    if (output && scope.aliases?.first) return output;
    const field = matchingField(scope, scope.fields, name, output !== undefined);
    field?.use?.references.push({ parts: 1, requalify });
    const found = field?.read() ?? output;
    if (found) return found;
  }
  const entry = from.context.grant.dialect === "postgres" ? lookUpEntry(from, [name]) : undefined;
  if (!entry) refuseColumn(from, [name]);
  return wholeRow(from, [name], (qualifier) => requalify(qualifier, true));
}

function matchingOutput(scope: Scope, name: string): Expression | undefined {
  if (!scope.aliases) return undefined;
  const key = keyOf(name, scope.context);
  spend(scope.context, scope.aliases.outputs.length);
  return scope.aliases.outputs.find((output) => keyOf(output.name, scope.context) === key)?.expression;
}

function matchingField(scope: Scope, fields: Field[], name: string, mayBeAmbiguous = false): Field | undefined {
  spend(scope.context, fields.length + 1);
  const key = keyOf(name, scope.context);
  const matches = fields.filter((field) => field.key === key);
  if (matches.length <= 1) return matches[0];
  if (mayBeAmbiguous) return undefined;
  const choices = [...new Set(matches.map((field) => `${field.owner}.${field.name}`))].slice(0, 5);
  const hint = choices.length > 1 ? `Write ${choices.join(" or ")}.` : "Give the columns different aliases.";
  return refuse("ambiguous-name", `The column "${name}" is ambiguous.`, hint);
}

function findEntry(scope: Scope, qualifier: string[], requalify: Requalify): Entry {
  const entry = lookUpEntry(scope, qualifier);
  if (!entry) {
    const message = `"${qualifier.join(".")}" is not a table or alias at this place in the query.`;
    refuse("unknown-table", message, qualifierHint(scope));
  }
  entry.use?.references.push({ parts: qualifier.length + 1, requalify });
  if (entry.use && qualifier.length > 1) entry.use.needsOwnAlias = true;
  return entry;
}

function lookUpEntry(from: Scope, qualifier: string[]): Entry | undefined {
  const [name, schema, ...rest] = qualifier.toReversed();
  const { grant } = from.context;
  const isMeant = (entry: Entry): boolean =>
    isSameName(entry.name, name, grant) && (schema === undefined || isInSchema(entry, schema, grant));
  for (let scope: Scope | undefined = from; scope && rest.length === 0; scope = scope.parent) {
    spend(scope.context, scope.entries.length + 1);
    const [entry, twin] = scope.entries.filter(isMeant);
    if (twin) refuse("ambiguous-name", `The table "${name}" is ambiguous.`, "Give each its own alias.");
    if (entry) return entry;
  }
  return undefined;
}

/** An alias takes a table out of its schema, except on MySQL. */
function isInSchema({ use }: Entry, schema: string, grant: SourceGrant): boolean {
  return isSameName(schema, use?.relation.table.schema, grant) && (!use?.syntax.alias || grant.dialect === "mysql");
}

function refuseColumn(scope: Scope, path: string[]): never {
  return refuse("unknown-column", `There is no column "${path.join(".")}".`, columnHint(scope, path));
}
