import { distance } from "fastest-levenshtein";
import type { SourceGrant } from "@/lib/access/grant";
import type { Table } from "@/lib/sources/catalog";
import { displayName } from "../quote";
import type { Entry, Scope } from "./scope";

// A hint is made from the grant's visible tables alone, so it is the same whether a name is hidden or absent.

const listed = 20;

export function tableHint(name: string, grant: SourceGrant): string | undefined {
  const tables = visibleTables(grant);
  if (tables.length === 0) return undefined;
  const near = nearest(name, tables).map((table) => tableName(table, grant));
  if (near.length > 0) return `Did you mean ${near.join(" or ")}?`;
  return `The tables are ${list(tables.map((table) => tableName(table, grant)))}.`;
}

export function qualifierHint(scope: Scope): string | undefined {
  const names = entriesOf(scope).map((entry) => displayName(entry.name, scope.context.grant.dialect));
  return names.length > 0 ? `Use ${list(names)}, or add the table to FROM.` : "Add the table to FROM.";
}

export function columnHint(scope: Scope, path: string[]): string | undefined {
  const { grant } = scope.context;
  const show = (name: string): string => displayName(name, grant.dialect);
  const [name = "", qualifier] = path.toReversed();
  const entries = entriesOf(scope);
  const fields = entries.flatMap((entry) => entry.fields);
  const asked = fields.filter((field) => qualifier === undefined || field.owner === qualifier);
  const isSame = (other: { name: string }): boolean => other.name.toLowerCase() === name.toLowerCase();

  const inQuery = [asked.filter(isSame), fields.filter(isSame)].find((found) => found.length > 0);
  const near = (inQuery ?? nearest(name, asked)).slice(0, 3).map((field) => `${show(field.owner)}.${show(field.name)}`);
  const elsewhere = (inQuery ? [] : visibleTables(grant)).flatMap((table) =>
    table.columns.filter(isSame).map((column) => `${tableName(table, grant)}.${show(column.name)}`),
  );
  const hints = [
    near.length > 0 && `Did you mean ${near.join(" or ")}?`,
    elsewhere.length > 0 && `Join the table that has it: ${list(elsewhere)}.`,
    near.length === 0 && asked.length > 0 && `The columns here are ${list(asked.map((field) => show(field.name)))}.`,
  ];
  return hints.filter(Boolean).join(" ") || undefined;
}

export function nearestName(name: string, names: string[]): string | undefined {
  const candidates = names.map((candidate) => ({ name: candidate }));
  return nearest(name, candidates)[0]?.name;
}

function nearest<T extends { name: string }>(name: string, candidates: T[]): T[] {
  const wanted = name.slice(0, 64).toLowerCase();
  const scored = candidates.map((candidate) => ({ candidate, score: distance(wanted, candidate.name.toLowerCase()) }));
  const best = scored.reduce((least, { score }) => Math.min(least, score), Math.floor(wanted.length / 3));
  return scored
    .filter(({ score }) => score === best)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

function visibleTables(grant: SourceGrant): Table[] {
  return [...grant.tables.values()].map(({ table }) => table).filter((table) => !table.isPartition);
}

function tableName(table: Table, grant: SourceGrant): string {
  const found = grant.searchPath.find((schema) => grant.tables.has(`${schema}.${table.name}`));
  const path = found === table.schema ? [table.name] : [table.schema, table.name];
  return path.map((part) => displayName(part, grant.dialect)).join(".");
}

function entriesOf(scope: Scope | undefined): Entry[] {
  return scope ? scope.entries.concat(entriesOf(scope.parent)) : [];
}

function list(names: string[]): string {
  const distinct = [...new Set(names)];
  const more = distinct.length > listed ? ` and ${distinct.length - listed} more` : "";
  return distinct.slice(0, listed).join(", ") + more;
}
