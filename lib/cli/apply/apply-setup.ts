import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RoleDescription } from "@/lib/authoring/describe-roles";
import { AppError, isAppError } from "@/lib/errors";
import { describeProblem, errorsIn } from "@/lib/skills/problems";
import { parseAddress } from "@/lib/sources/address";
import type { Source } from "@/lib/sources/source";
import type { ToolListing } from "@/lib/tools/list-tools";
import { callApi } from "../client";
import { indented, print, printJson } from "../output";
import { publishedSkills } from "../skills/list-skills";
import { sendSkills } from "../skills/push-skills";
import { readSetup, type Setup } from "./read-setup";

type Options = { dryRun?: boolean; json?: boolean };
type Change = { kind: string; name: string; change: "created" | "changed" | "unchanged"; warnings?: string[] };
type Stored = Record<string, unknown>;

/** Makes the server match the file, in the order in which things depend on each other. Nothing is deleted. */
export async function applySetup(file: string, { dryRun = false, json }: Options): Promise<void> {
  const setup = await readSetup(file);
  const changes: Change[] = [];
  for await (const change of changesOf(setup, dirname(resolve(file)), dryRun)) {
    changes.push(change);
    const verb = dryRun && change.change !== "unchanged" ? `would be ${change.change}` : change.change;
    if (!json) print(`${change.kind} ${change.name}: ${verb}`);
    for (const warning of json ? [] : (change.warnings ?? [])) print(indented(warning));
  }
  if (json) printJson({ dryRun, changes });
}

async function* changesOf(setup: Setup, folder: string, dryRun: boolean): AsyncGenerator<Change> {
  // In a dry run, a skill may rest on something that is yet to be made.
  let isAhead = false;

  /** Secrets cannot be read back to compare, so whatever has one is sent each time. */
  async function settle(
    kind: string,
    name: string,
    body: object,
    stored: Stored | undefined,
    compared: object,
    hasSecret = false,
  ): Promise<Change> {
    const isSame = stored && Object.entries(compared).every(([key, value]) => isDeepStrictEqual(stored[key], value));
    if (!dryRun && (!isSame || hasSecret)) await naming(`${kind} ${name}`, callApi("PUT", pathOf(kind, name), body));
    isAhead ||= dryRun && !isSame;
    return { kind, name, change: isSame ? "unchanged" : stored ? "changed" : "created" };
  }

  for (const [name, source] of Object.entries(setup.sources)) {
    const { url, description, functions = [], keepValuesLocal = false } = source;
    const compared: Partial<Source> = { address: parseAddress(url).display, description, functions, keepValuesLocal };
    yield await settle("source", name, source, await find("source", name), compared, true);
  }
  const tools =
    Object.keys(setup.tools).length > 0 ? (await callApi<{ tools: ToolListing[] }>("GET", "/tools")).tools : [];
  for (const [name, tool] of Object.entries(setup.tools)) {
    const { secrets, changes = tool.method !== "GET", ...definition } = tool;
    const stored = tools.find((one) => one.name === name);
    yield await settle("tool", name, tool, stored, { ...definition, changes }, Object.keys(secrets).length > 0);
  }
  const published = new Set(setup.skills.length > 0 ? (await publishedSkills()).map(({ name }) => name) : []);
  for (const path of setup.skills) {
    const skills = await sendSkills(resolve(folder, path), { dryRun });
    for (const { name, outcome, problems } of skills) {
      const errors = errorsIn(problems).map(describeProblem);
      if (errors.length > 0 && !isAhead) throw new AppError("invalid", `skill ${name}: ${errors.join("\n")}`);
      const change = outcome === "unchanged" ? outcome : published.has(name) ? "changed" : "created";
      yield { kind: "skill", name, change, warnings: errors.map((error) => `As the server stands now: ${error}`) };
    }
    isAhead ||= dryRun && skills.some(({ outcome }) => outcome !== "unchanged");
  }
  // Saving a role also reviews its new tables and columns, so one that is unchanged must not be saved again.
  for (const [name, role] of Object.entries(setup.roles)) {
    const stored = await find<RoleDescription>("role", name);
    const settled = await settle("role", name, role, stored, { description: undefined, maxCost: undefined, ...role });
    const closed = settled.change === "unchanged" ? stored?.problems.filter(({ kind }) => kind !== "left-out") : [];
    yield { ...settled, warnings: closed?.map(({ message }) => message) };
  }
  for (const [email, user] of Object.entries(setup.users))
    yield await settle("user", email, user, await find("user", email), user);
}

function find<T = Stored>(kind: string, name: string): Promise<T | undefined> {
  return callApi<T>("GET", pathOf(kind, name)).catch((error: unknown) => {
    if (isAppError(error) && error.code === "not_found") return undefined;
    throw error;
  });
}

function naming(subject: string, call: Promise<unknown>): Promise<unknown> {
  return call.catch((error: unknown) => {
    throw isAppError(error) ? new AppError(error.code, `${subject}: ${error.message}`, error.hint) : error;
  });
}

function pathOf(kind: string, name: string): string {
  return `/${kind}s/${encodeURIComponent(name)}`;
}
