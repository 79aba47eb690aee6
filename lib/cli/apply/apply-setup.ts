import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { AppError, isAppError } from "@/lib/errors";
import { describeProblem, errorsIn } from "@/lib/skills/problems";
import { parseAddress } from "@/lib/sources/address";
import type { Source } from "@/lib/sources/source";
import type { ToolListing } from "@/lib/tools/list-tools";
import { callApi } from "../client";
import { print, printJson, showProgress } from "../output";
import { sendSkills } from "../skills/push-skills";
import { readSetup, type Setup } from "./read-setup";

type Options = { dryRun?: boolean; json?: boolean };
type Change = { kind: string; name: string; change: "created" | "changed" | "unchanged" };
type Stored = Record<string, unknown>;

/** Makes the server match the file, in the order in which things depend on each other. Nothing is deleted. */
export async function applySetup(file: string, { dryRun = false, json }: Options): Promise<void> {
  const setup = await readSetup(file);
  const changes: Change[] = [];
  for await (const change of changesOf(setup, dirname(resolve(file)), dryRun)) {
    changes.push(change);
    const verb = dryRun && change.change !== "unchanged" ? `would be ${change.change}` : change.change;
    if (!json) print(`${change.kind} ${change.name}: ${verb}`);
  }
  if (json) printJson({ dryRun, changes });
}

async function* changesOf(setup: Setup, folder: string, dryRun: boolean): AsyncGenerator<Change> {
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
  for (const path of setup.skills) yield* pushed(resolve(folder, path), dryRun);
  // Saving a role also reviews its new tables and columns, so one that is unchanged must not be saved again.
  for (const [name, role] of Object.entries(setup.roles)) {
    yield await settle("role", name, role, await find("role", name), {
      description: undefined,
      maxCost: undefined,
      ...role,
    });
  }
  for (const [email, user] of Object.entries(setup.users))
    yield await settle("user", email, user, await find("user", email), user);
}

async function* pushed(path: string, dryRun: boolean): AsyncGenerator<Change> {
  for (const { name, outcome, problems } of await sendSkills(path, { dryRun })) {
    const errors = errorsIn(problems).map(describeProblem);
    // In a dry run, a skill's source may be one that is yet to be created.
    for (const error of dryRun ? errors : []) showProgress(`skill ${name}, as the server stands now: ${error}`);
    if (errors.length > 0 && !dryRun) throw new AppError("invalid", `skill ${name}: ${errors.join("\n")}`);
    yield { kind: "skill", name, change: outcome === "unchanged" ? "unchanged" : "changed" };
  }
}

function find(kind: string, name: string): Promise<Stored | undefined> {
  return callApi<Stored>("GET", pathOf(kind, name)).catch((error: unknown) => {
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
